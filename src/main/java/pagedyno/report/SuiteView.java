package pagedyno.report;

import java.util.List;
import pagedyno.result.Run;

/** How one kind of run is shown.  */
public interface SuiteView {
    /** The answer, in a few plain sentences. */
    List<String> findings(Run run);

    /** What must come before all tables, also in a terminal. After its first line, an entry is code. */
    default List<String> lead(Run run) {
        return List.of();
    }

    List<Table> tables(Run run);

    /** What the tables' marks and columns mean. */
    String legend(Run run);

    /** The main chart comes first. */
    List<Chart> charts(Run run);

    /** Tables that only the HTML has room for. */
    default List<Table> moreTables(Run run) {
        return List.of();
    }
}
