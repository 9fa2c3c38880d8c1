package pagedyno.bench;

import java.util.List;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.suite.Catalogue;
import pagedyno.harness.suite.Implementation;

/** A suite's view, with the catalogue's words for each of its rows among the details. */
record DescribedView(SuiteView view, Catalogue<?> catalogue) implements SuiteView {
    @Override
    public String subject(Run run) {
        return view.subject(run);
    }

    @Override
    public List<Table> tables(Run run) {
        return view.tables(run);
    }

    @Override
    public List<String> conclusion(Run run) {
        return view.conclusion(run);
    }

    @Override
    public List<Table> details(Run run) {
        Table rows = new Table.Builder<>(Lists.distinct(run.rows(), Row::impl).stream()
                        .flatMap(name -> catalogue.find(name).stream())
                        .toList())
                .label("", Implementation::name)
                .label("what it is", Implementation::description)
                .titled("The rows");
        return Lists.concat(List.of(rows), view.details(run));
    }

    @Override
    public List<Chart> charts(Run run) {
        return view.charts(run);
    }
}
