package pagedyno.harness.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.HotLine;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;

/**
 * One run of one suite, ready to show.
 *
 * @param heading what was measured, and on what machine
 * @param toRunFolder leads from the report's folder to the run's, from where its flame graphs are linked
 */
public record Section(
        String label,
        Run run,
        List<String> heading,
        Lead lead,
        List<Table> tables,
        List<String> conclusion,
        List<Table> details,
        List<Chart> charts,
        Path toRunFolder) {
    /** The features that decide most. The result file has more. */
    private static final Set<String> MAIN_FEATURES = Set.of("avx2", "bmi2", "avx512f", "avx512_vbmi2", "sve");

    public static List<Section> of(
            String label, Run whole, Path toRunFolder, Function<String, Optional<SuiteView>> views) {
        try {
            List<Section> sections = new ArrayList<>();
            for (Run run : whole.parts()) {
                SuiteView view = views.apply(run.suite())
                        .orElseThrow(() -> new Failure(label + ": this pagedyno knows no suite '" + run.suite() + "'"));
                sections.add(of(label, run, toRunFolder, view));
            }
            return sections;
        } catch (Failure e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Failure(
                    label + ": its summary.json cannot be shown, and may have been edited: " + Failure.rootCause(e));
        }
    }

    private static Section of(String label, Run run, Path toRunFolder, SuiteView view) {
        return new Section(
                label,
                run,
                List.of(view.subject(run), machine(run)),
                view.lead(run),
                filled(view.tables(run).stream()),
                view.conclusion(run),
                filled(Stream.concat(view.details(run).stream(), Stream.of(hotLines(run), machineCode(run)))),
                view.charts(run).stream().filter(Chart::hasData).toList(),
                toRunFolder);
    }

    private static List<Table> filled(Stream<Table> tables) {
        return tables.filter(table -> !table.lines().isEmpty()).toList();
    }

    private static String machine(Run run) {
        Environment environment = run.environment();
        String features = requireNonNullElse(environment.cpuFeatures(), List.<String>of()).stream()
                .filter(MAIN_FEATURES::contains)
                .collect(joining(" "));
        String flags =
                environment.measuringFlags().stream().map(flag -> " " + flag).collect(joining());

        return environment.processor() + (features.isEmpty() ? "" : " (" + features + ")")
                + (run.comparesOnlyC()
                        ? ""
                        : ", JDK " + environment.jdk().replaceFirst(".* ([\\d.]+)\\S*$", "$1") + flags)
                + (run.rounds() == 0 ? "" : ", " + NumberText.count(run.rounds(), "round")) + ".";
    }

    private static Table hotLines(Run run) {
        record Hot(Row row, HotLine line) {}
        List<Hot> lines = new ArrayList<>();
        for (Row row : run.rows()) {
            row.hotLines().stream().limit(3).forEach(line -> lines.add(new Hot(row, line)));
        }
        return new Table.Builder<>(Lists.where(lines, hot -> hot.line.percent() >= 1))
                .label("row", hot -> Rows.name(hot.row, run.rows()))
                .label("line", hot -> hot.line.place())
                .label("inlined at", hot -> String.join(" < ", hot.line.callers()))
                .linked(
                        "samples",
                        "the line's share of the row's profile",
                        hot -> NumberText.percent(hot.line.percent() / 100),
                        hot -> hot.row.profile())
                .titled("The hottest lines");
    }

    private static Table machineCode(Run run) {
        return new Table.Builder<>(Lists.where(run.rows(), row -> row.listing() != null))
                .label("row", row -> Rows.name(row, run.rows()))
                .percent(
                        "bounds\nchecks",
                        "the share of the samples just after the test of an array's index",
                        CommonMetric.AFTER_BOUNDS_CHECK_PERCENT)
                .percent(
                        "spills",
                        "the same for a value that is stored on the stack, or loaded from there, for want of registers",
                        CommonMetric.AFTER_SPILL_PERCENT)
                .percent(
                        "safepoints",
                        "the same for the test by which the JVM can stop a thread",
                        CommonMetric.AFTER_SAFEPOINT_PERCENT)
                .linked("listing", "", _ -> "asm", Row::listing)
                .titled("What the compiler added");
    }

    /** The machine code that belongs to a flame graph, if {@code --asm} wrote it. */
    public Optional<String> listing(String graph) {
        return Lists.find(run.rows(), row -> graph.equals(row.profile())).map(Row::listing);
    }

    /** Its suite or experiment, and the last part of its folder where that says more. */
    public String name() {
        String suite = (run.suite() + " " + run.details().getOrDefault("experiment", "")).strip();
        String folder = label.replaceFirst("(/summary\\.json|/)$", "").replaceFirst(".*/", "");
        return folder.equals(suite.replace(' ', '-')) ? suite : suite + ": " + folder;
    }

    /** What tells this run from others in one report. */
    public String subtitle() {
        Environment environment = run.environment();
        return run.rows().isEmpty()
                ? label
                : label + ", " + environment.processor() + ", "
                        + environment.date().replaceFirst("T(\\d+:\\d+).*", " $1") + ", commit "
                        + requireNonNullElse(environment.commit(), "unknown");
    }

    /** Always relative, so that no stored name can turn into a scheme. */
    public String url(String link) {
        return "./"
                + URLEncoder.encode(toRunFolder.resolve(link).normalize().toString(), UTF_8)
                        .replace("+", "%20")
                        .replace("%2F", "/");
    }

    public List<Table> allTables() {
        return Lists.concat(tables, details);
    }

    /** The notes that the lead has not shown, and what could not run. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>(run.notes());
        remarks.removeAll(lead.warnings());
        for (Unavailable one : run.unavailable()) {
            // A comparison's conclusion has said these.
            if (run.rows().stream().noneMatch(row -> one.reason().equals(row.notCompared()))) {
                remarks.add(one.impl() + " is unavailable: " + one.reason());
            }
        }
        return remarks;
    }
}
