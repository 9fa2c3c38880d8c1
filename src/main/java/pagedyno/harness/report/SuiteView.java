package pagedyno.harness.report;

import java.util.List;
import pagedyno.harness.result.Run;

/** How one kind of run is shown. */
public interface SuiteView {
    /** One sentence on what was measured, and on what data. */
    String subject(Run run);

    default Lead lead(Run run) {
        return Lead.NONE;
    }

    /** The tables that answer the question. */
    default List<Table> tables(Run run) {
        return List.of();
    }

    /** The answer in a few lines. */
    List<String> conclusion(Run run);

    /** The tables that {@code --detail} adds. */
    default List<Table> details(Run run) {
        return List.of();
    }

    /** The main chart comes first. */
    default List<Chart> charts(Run run) {
        return List.of();
    }
}
