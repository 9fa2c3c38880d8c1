package pagedyno.postgres.advice.levers;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.NumberText;
import pagedyno.input.wal.Compression;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.catalog.Catalog;

/** Ranks what would write less WAL. Every saving is in record bytes, against the WAL as it is. */
public final class Levers {
    /** A change that saves less is not worth a line. */
    private static final double LEAST_PERCENT = 1;

    private static final String COMPRESSION = "compression";
    private static final String CHECKPOINTS = "checkpoints";
    private static final String RELOAD = "SELECT pg_reload_conf();";

    private final WalSummary wal;
    private final WalAnswer.Checkpoints checkpoints;
    private final List<WalAnswer.Lever> levers = new ArrayList<>();

    public Levers(WalSummary wal, WalAnswer.Checkpoints checkpoints, @Nullable Catalog catalog, TableAdvice tables) {
        this.wal = wal;
        this.checkpoints = checkpoints;
        checkpoints.whatIf().forEach(whatIf -> levers.add(fewerCheckpoints(whatIf, catalog)));
        for (Compression compression : Compression.values()) {
            WalSummary.Setting setting = requireNonNull(wal.settings().get(compression.toString()));
            if (compression != Compression.OFF && setting.inThisVersion() && setting.recordBytes() != null) {
                String value = compression.valueIn(wal.postgresVersion());
                levers.add(lever(
                        COMPRESSION,
                        "Set wal_compression to " + value,
                        (double) (wal.recordBytes() - setting.recordBytes()),
                        price(setting),
                        List.of("ALTER SYSTEM SET wal_compression = '" + value + "';")));
            }
        }
        levers.addAll(tables.levers(wal.recordBytes()));
        levers.removeIf(lever -> lever.savingPercent() < LEAST_PERCENT);
        levers.sort(Comparator.comparingLong(WalAnswer.Lever::savingBytes).reversed());
    }

    private static String price(WalSummary.Setting setting) {
        return setting.cpuNanosPerImage() == null
                ? "CPU for each image, which was not measured."
                : NumberText.duration(setting.cpuNanosPerImage().value()) + " of CPU for each image"
                        + (setting.cores() == null ? "." : ", or " + NumberText.figure(setting.cores()) + " cores.");
    }

    private WalAnswer.Lever lever(String kind, String change, double bytes, String price, List<String> statements) {
        return new WalAnswer.Lever(
                kind, change, Math.round(bytes), 100 * bytes / (double) wal.recordBytes(), price, statements);
    }

    private WalAnswer.Lever fewerCheckpoints(WalAnswer.WhatIf whatIf, @Nullable Catalog catalog) {
        int factor = requireNonNull(whatIf.factor());
        double saved = savedAsItIs(wal, whatIf);
        double left = 1 - saved / (double) wal.recordBytes();
        return lever(
                CHECKPOINTS,
                "Space checkpoints " + factor + " times as far apart",
                saved,
                "Recovery after a crash replays, and pg_wal holds, about " + NumberText.fixed(factor * left, 1)
                        + " times as much WAL.",
                CheckpointAdvice.statements(checkpoints, factor, left, catalog));
    }

    /** Under the setting that most images have now or, where that was not tried, in proportion to the images' bytes. */
    public static double savedAsItIs(WalSummary wal, WalAnswer.WhatIf whatIf) {
        String now = wal.imagesByCompression().entrySet().stream()
                .filter(method -> method.getValue() > 0 && !method.getKey().equals(Compression.OFF.toString()))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Compression.OFF.toString());
        boolean tried = whatIf.recordBytes().containsKey(now);
        String setting = tried ? now : Compression.OFF.toString();
        double saved = (double)
                (requireNonNull(requireNonNull(wal.settings().get(setting)).recordBytes())
                        - requireNonNull(whatIf.recordBytes().get(setting)));
        return tried ? saved : saved * (double) wal.imageBytes() / (double) wal.uncompressedImageBytes();
    }

    public List<WalAnswer.Lever> ranked() {
        return levers;
    }

    /** The best spacing and the recommended setting are worked out together. The best change to a table is taken to be independent of them. */
    public WalAnswer.@Nullable Lever combined() {
        Optional<WalAnswer.Lever> spacing = levers.stream()
                .filter(lever -> lever.kind().equals(CHECKPOINTS))
                .findFirst();
        Optional<WalAnswer.Lever> setting = levers.stream()
                .filter(lever -> lever.statements()
                        .contains(Objects.toString(wal.recommendation().statement())))
                .findFirst();
        Optional<WalAnswer.Lever> table = levers.stream()
                .filter(lever -> !List.of(CHECKPOINTS, COMPRESSION).contains(lever.kind()))
                .findFirst();
        List<WalAnswer.Lever> parts =
                Stream.of(spacing, setting, table).flatMap(Optional::stream).toList();
        if (parts.size() < 2) {
            return null;
        }
        double left = (double) wal.recordBytes()
                - (double) spacing.or(() -> setting).orElseThrow().savingBytes();
        if (spacing.isPresent() && setting.isPresent()) {
            String name = String.valueOf(wal.recommendation().setting()).replace("on", Compression.PGLZ.toString());
            left = checkpoints.whatIf().stream()
                    .filter(whatIf -> Math.round(savedAsItIs(wal, whatIf))
                            == spacing.orElseThrow().savingBytes())
                    .findFirst()
                    .map(whatIf -> whatIf.recordBytes().get(name))
                    .orElseThrow();
        }
        left *= 1 - table.map(WalAnswer.Lever::savingPercent).orElse(0.0) / 100;
        return lever(
                "combined",
                parts.stream()
                        .map(lever -> Character.toLowerCase(lever.change().charAt(0))
                                + lever.change().substring(1))
                        .collect(joining(", and ")),
                (double) wal.recordBytes() - left,
                "That of each.",
                Stream.concat(parts.stream().flatMap(lever -> lever.statements().stream()), Stream.of(RELOAD))
                        .toList());
    }
}
