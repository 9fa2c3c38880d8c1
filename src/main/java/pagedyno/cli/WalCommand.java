package pagedyno.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.advice.WalAnalysis;
import pagedyno.corpus.WalInput;
import pagedyno.harness.Choice;
import pagedyno.harness.Effort;
import pagedyno.harness.Selection;
import pagedyno.result.Environment;
import pagedyno.result.Failure;
import pagedyno.wal.WalArchive;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Predicts each {@code wal_compression} setting from the user's WAL. */
@Command(
        name = "wal",
        description = "What each wal_compression setting would save and cost, from your own WAL.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class WalCommand implements Runnable {
    private static final String NONE = "none";
    private static final int DEFAULT_ROUNDS = 5;

    private final Session session;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "pg_wal, a data folder, an archive, or segments.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--impl",
            split = ",",
            paramLabel = "NAME",
            description = "pglz, lz4, zstd, joined, our codecs and delta encoders; or none. Default: all.")
    List<String> impls = new ArrayList<>();

    @Option(
            names = "--sample",
            paramLabel = "SHARE",
            description = "Recompress this share of the images, such as 0.1 or 10%%.")
    String sample = "1";

    @Mixin
    EffortOptions effort = new EffortOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    WalCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        List<Choice> choices = Choice.join(
                Choice.of(Choice.Level.QUICK, WalAnalysis.IMPLEMENTATIONS.toArray(String[]::new)),
                Choice.of(Choice.Level.OFF, "off", NONE));
        List<String> chosen = Selection.choose(impls, choices, Selection.known("--impl", choices)).stream()
                .map(Choice::value)
                .toList();
        double share = share();
        Effort chosenEffort = effort.effort();
        Path folder = output.plan(WalAnalysis.SUITE);
        Environment environment = session.environment();
        List<String> notes = new ArrayList<>();
        WalArchive archive = WalInput.open(paths, notes::add);
        WalAnalysis analysis = new WalAnalysis(archive, chosen, share);
        notes.forEach(analysis::note);
        try (ProgressBar bar = session.progress().bytes("reading", archive.fileBytes())) {
            analysis.read(0, Long.MAX_VALUE, bar::stepBy);
        }
        if (chosenEffort != Effort.SIZES_ONLY) {
            boolean byDefault = chosenEffort == Effort.DEFAULT && effort.fixedRounds() == 0;
            analysis.time(chosenEffort, byDefault ? DEFAULT_ROUNDS : effort.fixedRounds(), session.progress());
        }
        output.publish(session, analysis.result(environment), folder, Map.of("jmh.json", analysis.jmhJson()));
    }

    private double share() {
        double share = sample.matches("(\\d+(\\.\\d*)?|\\.\\d+)%?")
                ? Double.parseDouble(sample.replace("%", "")) / (sample.endsWith("%") ? 100 : 1)
                : 0;
        if (share <= 0 || share > 1) {
            throw Failure.usage(
                    "--sample takes a share above 0 and up to 1, or a percentage such as 10%, not '" + sample + "'");
        }
        return share;
    }
}
