package pagedyno.postgres.advice.levers;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.input.wal.Compression;
import pagedyno.input.wal.WalFormat;
import pagedyno.postgres.advice.answer.Lever;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.Names;
import pagedyno.postgres.advice.catalog.ServerSettings;
import pagedyno.postgres.advice.recompress.ImageSums;
import pagedyno.postgres.advice.recompress.Storage;
import pagedyno.postgres.advice.tally.Breakdown;
import pagedyno.postgres.advice.tally.Tallies;

/** What the levers may rest on: the tallies, the sizes under each setting, and what is known of the server. */
public final class Evidence {
    /** So many uncompressed images in a row, which would have compressed, may mean that compression was turned off. */
    private static final int SUSPICIOUS_RUN = 20;

    final WalFormat format;
    final Tallies tallies;
    final Storage storage;
    final Names names;
    final ServerSettings server;
    final CheckpointCauses causes;
    public final Map<String, WalSummary.Setting> settings;

    /** The value of {@code wal_compression}, unless the WAL and the catalogue leave it open. */
    final Optional<Compression> inUse;

    /** The WAL against which every saving is reckoned: that of the setting in use, or else that which was read. */
    final Given today;

    final double recordBytes;

    /** The changes that come before a lever: the way images are stored, and how many checkpoint cycles become one. */
    record Given(String setting, int cyclesInOne) {}

    public Evidence(WalFormat format, Tallies tallies, Storage storage, Names names, ServerSettings server) {
        this.format = format;
        this.tallies = tallies;
        this.storage = storage;
        this.names = names;
        this.server = server;
        causes = new CheckpointCauses(tallies.cycles, server, format);
        settings = storage.settings(tallies.clock.imagesPerSecond(tallies.breakdown.total));
        inUse = findInUse();
        today = new Given(
                inUse.filter(method -> bytesUnder(method).isPresent())
                        .map(Compression::toString)
                        .orElse(ImageSums.AS_WRITTEN),
                1);
        recordBytes = (double) inUse.flatMap(this::bytesUnder).orElse(tallies.breakdown.total.recordBytes);
    }

    /** A role may have a setting of its own, so the catalogue counts only where the WAL does not contradict it. */
    private Optional<Compression> findInUse() {
        Breakdown written = tallies.breakdown;
        if (written.lastMethod == Compression.OFF) {
            return server.compression()
                    .or(() -> written.total.images > 0 ? Optional.of(Compression.OFF) : Optional.empty());
        }
        boolean endsPlain = written.plainImagesSince >= SUSPICIOUS_RUN
                && bytesUnder(written.lastMethod)
                        .filter(bytes -> (double) bytes > 0.98 * (double) written.total.recordBytes)
                        .isEmpty();
        if (endsPlain) {
            return server.compression();
        }
        boolean agrees = written.lastMethod == server.compression().orElse(written.lastMethod);
        return agrees ? Optional.of(written.lastMethod) : Optional.empty();
    }

    WalSummary.Setting setting(Compression method) {
        return requireNonNull(settings.get(method.toString()));
    }

    /** In record bytes; empty where that setting was not tried. */
    Optional<Long> bytesUnder(Compression method) {
        return Optional.ofNullable(setting(method).recordBytes());
    }

    double bytesOf(ImageSums images, String setting) {
        return images.bytesUnder(setting, storage.savedShare(setting));
    }

    String percent(double bytes) {
        return NumberText.percent(bytes / recordBytes);
    }

    /** Where the WAL's size may start checkpoints, less of it means fewer of them too, so every saving is a floor. */
    Lever lever(
            String kind,
            String change,
            @Nullable String seen,
            double bytes,
            boolean isFloor,
            String price,
            List<Sql> statements) {
        boolean changesSystem = statements.stream().anyMatch(sql -> sql.text().startsWith("ALTER SYSTEM"));
        List<Sql> needed = Lists.where(statements, sql -> changesSystem || !sql.equals(Sql.RELOAD));
        long saved = Math.round(bytes);
        return new Lever(
                kind,
                change,
                seen,
                saved,
                100 * (double) saved / recordBytes,
                isFloor || causes.mayFollowSize(),
                price,
                needed);
    }

    /** Statements on a table or an index, which must run in its database. */
    List<Sql> inDatabaseOf(Catalog.Relation relation, List<Sql> statements) {
        String database = relation.database();
        if (server.isStandby()) {
            Sql where = new Sql("On the primary, in the database " + Sql.printable(database) + ":");
            return Lists.concat(List.of(where), statements).stream()
                    .map(sql -> sql.text().startsWith("--") ? sql : Sql.comment(sql.text()))
                    .toList();
        }
        Sql where = database.equals(names.firstDatabase())
                ? Sql.comment("In the database " + database + ":")
                : Sql.connect(database);
        return Lists.concat(List.of(where), statements);
    }
}
