package pagedyno.postgres.advice.levers;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import pagedyno.bench.PageInput;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.bench.codec.CodecSuite;
import pagedyno.harness.Effort;
import pagedyno.harness.Implementation;
import pagedyno.harness.Suite;
import pagedyno.harness.SuiteTimes;
import pagedyno.harness.host.MachineLock;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.turns.Mailbox;
import pagedyno.input.corpus.Block;
import pagedyno.input.wal.Compression;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.recompress.Candidate;

/** A row for each way to store images that can run here, with the times of those that PostgreSQL has. */
public final class SettingRows {
    final Map<String, RowBuilder> byName = new LinkedHashMap<>();
    final List<Candidate> candidates;
    public final Map<String, String> libraries = new TreeMap<>();
    public final List<Unavailable> unavailable = new ArrayList<>();

    /** Adds those that load to the list. */
    public SettingRows(List<String> impls, List<Candidate> loaded) {
        candidates = loaded;
        byName.put(Compression.OFF.toString(), row(Compression.OFF.toString(), "setting"));
        for (Candidate candidate : Candidate.named(impls)) {
            Implementation.Status status = candidate.codec().probe();
            if (status.problem() == null) {
                loaded.add(candidate);
                libraries.putAll(status.libraries());
                byName.put(
                        candidate.name(),
                        row(candidate.name(), candidate.setting() == null ? "other" : "setting")
                                .binding(status.binding()));
            } else {
                unavailable.add(new Unavailable(candidate.name(), status.problem()));
            }
        }
    }

    public static RowBuilder row(String impl, String op) {
        return new RowBuilder(new Case(WalSummary.SUITE, impl, op, Suite.INPUT, new TreeMap<>()));
    }

    /** Times PostgreSQL's settings alone: no Java codec's time may pass for a server's. Returns the rows in JMH's format. */
    public String time(List<Block> sample, Effort effort, int rounds, Progress progress, Consumer<String> notes) {
        Map<Case, String> names = new LinkedHashMap<>();
        candidates.stream()
                .filter(candidate -> candidate.setting() != null)
                .forEach(candidate -> names.put(
                        new Case(
                                "codec",
                                candidate.codec().name(),
                                CodecCatalogue.COMPRESS,
                                Suite.INPUT,
                                new TreeMap<>(Map.of("blocks", "1", "hole", "remove"))),
                        candidate.name()));
        if (sample.isEmpty() || names.isEmpty()) {
            return "[]\n";
        }
        Path file = Mailbox.holding(sample);
        SuiteTimes times = new SuiteTimes(new CodecSuite(), effort, false);
        names.keySet().forEach(key -> times.add(key, file, key.impl(), List.of()));
        try (MachineLock _ = new MachineLock(progress)) {
            times.measure(rounds, _ -> {}, progress);
        }
        names.forEach((key, name) -> times.fill(key, List.of(), requireNonNull(byName.get(name))));
        times.notes().forEach(notes);
        PageInput.noteVariety(Suite.INPUT, sample.size(), "page", notes);
        return times.jmhJson();
    }
}
