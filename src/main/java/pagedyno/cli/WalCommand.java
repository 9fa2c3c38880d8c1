package pagedyno.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.MachineLock;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Readers;
import pagedyno.harness.run.Effort;
import pagedyno.harness.suite.Choice;
import pagedyno.input.corpus.WalInput;
import pagedyno.input.wal.Compression;
import pagedyno.input.wal.WalArchive;
import pagedyno.postgres.ConnectionText;
import pagedyno.postgres.advice.WalAnalysis;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.CatalogReader;
import pagedyno.postgres.advice.recompress.Sampling;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Says from the user's WAL how to write less of it. */
@Command(
        name = "wal",
        description = "How to write less WAL: checkpoints, wal_compression and indexes, from your own WAL.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class WalCommand implements Runnable {
    private static final String NONE = "none";
    private static final int DEFAULT_ROUNDS = 3;

    /** Beyond this, what PostgreSQL does not have would take most of the time, and it is shown only by --detail. */
    private static final long LARGE_BYTES = 1100L << 20;

    private final Session session;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A pg_wal folder, a data folder, an archive, or WAL files.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--impl",
            split = ",",
            paramLabel = "NAME",
            description =
                    "What to try: pglz, lz4, zstd, joined, our codecs and delta encoders, or none. Default: all; beyond 1 GB, the first three.")
    List<String> impls = new ArrayList<>();

    @Option(
            names = "--sample",
            paramLabel = "SHARE",
            description =
                    "Recompress only this share of the page images, such as 0.1 or 10%%. Default: as many as a margin of 0.5%% needs.")
    @Nullable
    String sample;

    @Option(
            names = ConnectionText.FLAG,
            paramLabel = "URI",
            description = "Read names, indexes and settings from this server, and store them as catalog.json.")
    @Nullable
    String connection;

    @Option(
            names = "--catalog",
            paramLabel = "FILE",
            description = "Read the same from a catalog.json that --connect has stored.")
    @Nullable
    Path catalogFile;

    @Option(
            names = "--from",
            paramLabel = "TIME|LSN",
            description = "Count from here on, such as '2026-01-31 08:00' or 0/3000028.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "TIME|LSN", description = "Count up to here.")
    @Nullable
    String to;

    @Option(
            names = "--relation",
            paramLabel = "NAME",
            description = "Count only this table with its indexes and TOAST, or this index or file number.")
    @Nullable
    String relation;

    @Option(names = "--top", paramLabel = "N", description = "How many lines each table shows. Default: 8.")
    int top = WalAnalysis.Options.USUAL_TOP;

    @Option(
            names = "--timeline",
            paramLabel = "N",
            description = "The timeline to follow after a failover. Default: the one with the latest commit.")
    @Nullable
    String timeline;

    @Mixin
    EffortOptions effort = new EffortOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    WalCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {

        List<String> chosen = chosenImpls();
        double share = share();
        int chosenTimeline = timeline == null ? 0 : WalPlaces.timeline(timeline);
        if (top < 1 || (connection != null && catalogFile != null)) {
            throw Failure.usage("--top takes a number from 1 on, and --connect and --catalog exclude each other");
        }
        ToLongFunction<WalArchive> start = from == null ? _ -> 0 : WalPlaces.position("--from", from);
        ToLongFunction<WalArchive> end = to == null ? _ -> Long.MAX_VALUE : WalPlaces.position("--to", to);
        Effort chosenEffort = effort.effort();
        Path folder = output.plan(WalAnalysis.SUITE);
        Environment environment = session.environment();
        List<String> notes = new ArrayList<>();
        WalArchive archive = WalInput.open(paths, chosenTimeline, notes::add);
        Catalog catalog = catalog(archive, notes);
        boolean hasChosen = !impls.isEmpty() || sample != null || from != null || to != null || output.detail;
        if (archive.bytes() > LARGE_BYTES && !hasChosen) {
            chosen = Lists.where(chosen, name -> Compression.named(name).isPresent());
            notes.add(
                    "As this WAL is large, only PostgreSQL's own settings were tried. --impl all or --detail adds the other codecs and the delta encoders.");
        }
        WalAnalysis analysis = new WalAnalysis(archive, new WalAnalysis.Options(chosen, share, catalog, relation, top));
        notes.forEach(analysis::note);
        Map<String, String> files = new HashMap<>();
        try (MachineLock _ = new MachineLock(session.progress())) {
            try (ProgressBar bar = session.progress().bytes("reading", archive.fileBytes())) {
                if (!analysis.read(start.applyAsLong(archive), end.applyAsLong(archive), bar::stepBy)) {
                    String hint = catalog == null ? ", which needs --connect or --catalog if it is a name," : "";
                    String which = relation == null ? "" : " of the relation '" + relation + "'" + hint;
                    String where = from == null && to == null ? "in this WAL" : "in that window";
                    throw new Failure(WalInput.names(paths) + ": no record" + which + " lies " + where);
                }
            }
            boolean byDefault = chosenEffort == Effort.DEFAULT && effort.fixedRounds() == 0;
            int rounds = byDefault ? DEFAULT_ROUNDS : effort.fixedRounds();
            boolean isTimed = chosenEffort != Effort.SIZES_ONLY;
            files.put("jmh.json", isTimed ? analysis.time(chosenEffort, rounds, session.progress()) : "[]\n");
        }
        if (catalog != null) {
            files.put(Catalog.FILE, Json.text(catalog));
        }
        // A catalogue has the user's schema, and an index's definition can hold values.
        Readers readers = catalog == null ? Readers.AS_THE_UMASK_SAYS : Readers.OWNER_ALONE;
        output.publish(session, analysis.result(environment), folder, files, readers);
    }

    private List<String> chosenImpls() {
        if (impls.equals(List.of(NONE))) {
            return List.of();
        }
        List<Choice> choices = Lists.concat(
                Choice.of(Choice.Level.QUICK, WalAnalysis.implementations()), Choice.of(Choice.Level.OFF, "off", NONE));
        return Choice.values(Choice.choose("--impl", impls, choices));
    }

    private @Nullable Catalog catalog(WalArchive archive, List<String> notes) {
        Catalog catalog = connection != null
                ? CatalogReader.read(ConnectionText.of(connection), notes::add)
                : catalogFile != null ? Catalog.read(catalogFile) : null;
        if (catalog != null) {
            catalog.refuseUnlessOf(
                    archive.format(), catalogFile != null ? catalogFile.toString() : ConnectionText.FLAG);
        }
        return catalog;
    }

    private double share() {
        if (sample == null) {
            return Sampling.AS_NEEDED;
        }
        double whole = sample.endsWith("%") ? 100 : 1;
        String expected = "a share above 0 and up to 1, or a percentage such as 10%";
        return Percentages.parse("--sample", sample, number -> number > 0 && number <= whole, expected) / whole;
    }
}
