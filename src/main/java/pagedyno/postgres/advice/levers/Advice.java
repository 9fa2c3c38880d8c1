package pagedyno.postgres.advice.levers;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.NumberText;
import pagedyno.input.wal.Compression;
import pagedyno.postgres.advice.answer.Lever;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.tally.Breakdown;
import pagedyno.postgres.advice.tally.TableUpdates;

/** The one answer: the levers that the evidence carries, what they save together, and what was only seen. */
public final class Advice {
    /** A change that saves less is not worth making. */
    static final double LEAST_SHARE = 0.02;

    private static final int MOST_TABLES = 5;

    public final List<Lever> levers = new ArrayList<>();
    public final List<String> findings = new ArrayList<>();
    public final WalSummary.Recommendation recommendation;
    public final WalAnswer.Checkpoints checkpoints;

    private final Evidence evidence;

    /** The levers in the order of their statements, and what the server is like after them. */
    private final List<Lever> pulled = new ArrayList<>();

    private Evidence.Given given;
    private double savedTogether;

    public Advice(Evidence evidence) {
        this.evidence = evidence;
        given = evidence.today;
        ArchiveLever archive = new ArchiveLever(evidence);
        CompressionLever compression = new CompressionLever(evidence);
        CheckpointLever spacing = new CheckpointLever(evidence);
        checkpoints = spacing.describe();
        archive.finding().ifPresent(findings::add);
        if (archive.filesArePadding()) {
            archive.propose().ifPresent(pulled::add);
            recommendation = compression.keep(true);
        } else {
            recommendation = adviseOn(compression);
            adviseOn(spacing);
            adviseOnTables();
            noteHints();
        }
        levers.addAll(pulled);
        levers.sort(Comparator.comparingLong(Lever::savingBytes).reversed());
    }

    private boolean isWorthwhile(Proposal proposal) {
        return proposal.lever().savingPercent() >= 100 * LEAST_SHARE;
    }

    private void pull(Proposal proposal) {
        pulled.add(proposal.lever());
        savedTogether += proposal.bytesAfter().applyAsDouble(given);
    }

    private WalSummary.Recommendation adviseOn(CompressionLever compression) {
        if (Math.abs(evidence.recordBytes / (double) evidence.tallies.breakdown.total.recordBytes - 1) > LEAST_SHARE) {
            findings.add("Not all of this WAL was written under wal_compression = " + evidence.today.setting()
                    + ", which is in use now. The savings are against that setting.");
        }
        Compression method = compression.choice().orElse(null);
        if (method == null) {
            return compression.keep(false);
        }
        pull(compression.propose(method));
        given = new Evidence.Given(method.toString(), 1);
        return compression.recommend(method, pulled.getLast());
    }

    private void adviseOn(CheckpointLever spacing) {
        spacing.finding().ifPresent(findings::add);
        spacing.factor().ifPresent(factor -> {
            Proposal proposal = spacing.propose(factor);
            if (isWorthwhile(proposal)) {
                pull(proposal);
                given = new Evidence.Given(given.setting(), factor);
            }
        });
    }

    /** One lever for each table, since dropping an index changes what room would do. */
    private void adviseOnTables() {
        Map<Proposal, String> databases = new LinkedHashMap<>();
        for (TableUpdates table : evidence.tallies.updates.tables()) {
            FillfactorLever room = new FillfactorLever(evidence, table);
            Stream.concat(
                            IndexLever.of(evidence, table).stream()
                                    .filter(IndexLever::isOffered)
                                    .map(IndexLever::propose),
                            room.propose().stream())
                    .filter(this::isWorthwhile)
                    .max(Comparator.comparingLong(proposal -> proposal.lever().savingBytes()))
                    .ifPresentOrElse(
                            proposal -> databases.put(proposal, table.table.database()),
                            () -> room.finding().ifPresent(findings::add));
        }
        // Those in the first database come first, as their statements do not connect to it.
        databases.keySet().stream()
                .sorted(Comparator.comparingLong(proposal -> -proposal.lever().savingBytes()))
                .limit(MOST_TABLES)
                .sorted(Comparator.comparing(
                        proposal -> !evidence.names.firstDatabase().equals(databases.get(proposal))))
                .forEach(this::pull);
        Breakdown.Tally total = evidence.tallies.breakdown.total;
        if (evidence.names.isEmpty() && total.updates > 2 * total.hotUpdates) {
            findings.add(NumberText.count(total.updates - total.hotUpdates, "update") + " of "
                    + NumberText.count((double) total.updates)
                    + " were not HOT, and so wrote an entry in every index. Give --connect to learn why.");
        }
    }

    private void noteHints() {
        String setting = evidence.today.setting();
        double bytes = evidence.tallies.hints.goingBytes(setting, evidence.storage.savedShare(setting));
        if (bytes >= LEAST_SHARE * evidence.recordBytes) {
            findings.add(
                    "Images for hint bits cost " + evidence.percent(bytes)
                            + " of the records. That is the price of checksums or wal_log_hints, and no reason to give up checksums.");
        }
    }

    /** Null unless there are several. */
    public @Nullable Lever combined() {
        if (pulled.size() < 2) {
            return null;
        }
        List<Sql> statements = new ArrayList<>();
        pulled.forEach(lever -> statements.addAll(lever.statements()));
        while (statements.indexOf(Sql.RELOAD) != statements.lastIndexOf(Sql.RELOAD)) {
            statements.remove(Sql.RELOAD);
        }
        String change = levers.stream()
                .map(lever -> StringUtils.uncapitalize(lever.change()))
                .collect(joining(", and "));
        double saved = Math.max(savedTogether, (double) levers.getFirst().savingBytes());
        boolean isFloor = pulled.stream().anyMatch(lever -> Objects.equals(lever.atLeast(), true));
        return evidence.lever("combined", change, null, saved, isFloor, "That of each.", statements);
    }
}
