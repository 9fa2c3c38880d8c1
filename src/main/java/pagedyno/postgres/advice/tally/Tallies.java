package pagedyno.postgres.advice.tally;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.WalRecord;
import pagedyno.postgres.advice.catalog.Names;
import pagedyno.postgres.advice.catalog.RelationMap;
import pagedyno.postgres.advice.recompress.ImageSums;
import pagedyno.postgres.advice.recompress.Replay;

/** All that one pass over the records counts. Each record goes through the same stages, in this order. */
public final class Tallies {
    public final Cycles cycles = new Cycles();
    public final Switches switches = new Switches();
    public final HintImages hints = new HintImages();
    public final Breakdown breakdown = new Breakdown();
    public final Clock clock = new Clock();
    public final UpdateCauses updates;
    public final Causes causes;
    private final BlockData blockData = new BlockData();
    private final Replay replay;
    private final @Nullable RelationMap<Boolean> wanted;
    private final Consumer<WalRecord> further;

    /** Where {@code wanted} picks some files, only their records count. {@code further} gets those that do, last. */
    public Tallies(
            int version,
            Names names,
            UpdateCauses updates,
            Replay replay,
            @Nullable Function<String, Boolean> wanted,
            Consumer<WalRecord> further) {
        causes = new Causes(version, names);
        this.updates = updates;
        this.replay = replay;
        this.wanted = wanted == null ? null : new RelationMap<>(wanted);
        this.further = further;
    }

    public void add(WalRecord record) {
        cycles.see(record);
        if (wanted == null || isWanted(record, wanted)) {
            switches.see(record, cycles.checkpoints);
            replay.add(record, link(record), addBlocks(record, updates.see(record)));
            breakdown.add(record);
            causes.add(record);
            further.accept(record);
        }
        clock.add(record, breakdown.total);
    }

    private static boolean isWanted(WalRecord record, RelationMap<Boolean> wanted) {
        return IntStream.range(0, record.blockCount()).anyMatch(i -> wanted.get(record.block(i)));
    }

    /** One relation's records are laid out as if they were all. */
    private WalRecord.Link link(WalRecord record) {
        return breakdown.total.records == 0
                ? WalRecord.Link.NONE
                : wanted == null ? record.link() : WalRecord.Link.DIRECT;
    }

    /** Returns for each image the sums that it went into. */
    private List<List<ImageSums>> addBlocks(WalRecord record, @Nullable ImageSums ofIndex) {
        List<List<ImageSums>> images = List.of();
        for (int i = 0; i < record.blockCount(); i++) {
            BlockReference block = record.block(i);
            if (!record.onlyHints(block)) {
                hints.addChange(block);
            }
            if (block.hasImage()) {
                images = images.isEmpty() ? new ArrayList<>(2) : images;
                images.add(addImage(record, block, ofIndex));
            } else {
                cycles.addChange(record, block);
                blockData.learn(record, block);
            }
        }
        return images;
    }

    private List<ImageSums> addImage(WalRecord record, BlockReference block, @Nullable ImageSums ofIndex) {
        int going = blockData.goingWith(record, block);
        List<ImageSums> sums = new ArrayList<>(3);
        sums.add(cycles.addImage(record, block, going));
        if (record.onlyHints(block)) {
            sums.add(hints.addHint(block, going));
        }
        if (ofIndex != null) {
            sums.add(ofIndex);
        }
        return sums;
    }

    public void finish() {
        replay.finish();
        cycles.finish();
        updates.finish();
        causes.finish();
    }
}
