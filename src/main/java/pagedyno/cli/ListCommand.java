package pagedyno.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.Suites;
import pagedyno.harness.report.Format;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.suite.Catalogue;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Parameter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints the catalogues, and tries to load each implementation. */
@Command(name = "list", description = "What each suite can run, and why anything is unavailable here.")
final class ListCommand implements Runnable {
    private final Session session;

    @Option(names = "--format", paramLabel = "FORMAT", description = "What to print: ${COMPLETION-CANDIDATES}.")
    Format format = Format.TABLE;

    record Entry(
            String impl,
            @Nullable Binding binding,
            @Nullable String peer,
            String description,
            @Nullable String unavailable) {}

    record Listing(
            String suite,
            List<Entry> implementations,
            List<String> ops,
            List<String> workloads,
            Map<String, String> params) {}

    ListCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        List<Listing> listings =
                Suites.all().stream().map(suite -> listing(suite.catalogue())).toList();

        List<Entry> all = listings.stream()
                .flatMap(listing -> listing.implementations.stream())
                .toList();
        String text = switch (format) {
            case JSON -> Json.text(Map.of("suites", listings));
            case CSV -> format.render(table("", all));
            case TABLE, MARKDOWN, MAIL -> listings.stream().map(this::forPeople).collect(joining("\n"));
        };
        session.out().print(text);
    }

    private static Table table(String title, List<Entry> entries) {
        return new Table.Builder<>(entries)
                .label("implementation", Entry::impl)
                .label("via", entry -> Objects.toString(entry.binding, NumberText.NONE))
                .label("peer", entry -> Objects.toString(entry.peer, NumberText.NONE))
                .label("description", entry -> entry.unavailable == null ? entry.description : "unavailable")
                .titled(title);
    }

    private String forPeople(Listing listing) {
        List<String> lines = new ArrayList<>();
        listing.implementations.stream()
                .filter(entry -> entry.unavailable != null)
                .forEach(entry -> lines.add(entry.impl + " is unavailable: " + entry.unavailable));
        lines.add("--op " + String.join(", ", listing.ops));
        lines.add("--workload " + String.join(", ", listing.workloads));
        listing.params.forEach((name, text) -> lines.add("--param " + name + ": " + text));
        return format.render(table(listing.suite, listing.implementations)) + "\n"
                + String.join("\n", lines).indent(4);
    }

    private static Listing listing(Catalogue<?> catalogue) {
        List<Entry> entries = new ArrayList<>();
        for (Implementation<?> implementation : catalogue.implementations()) {
            Implementation.Status status = implementation.probe();
            String peer = implementation.peers().stream().findFirst().orElse(null);
            entries.add(new Entry(
                    implementation.name(), status.binding(), peer, implementation.description(), status.problem()));
        }
        Map<String, String> params = new LinkedHashMap<>();
        for (Parameter parameter : catalogue.parameters()) {
            params.put(parameter.name(), parameter.explanation());
        }
        return new Listing(
                catalogue.suite(),
                entries,
                Choice.values(catalogue.ops()),
                Choice.values(catalogue.workloads()),
                params);
    }
}
