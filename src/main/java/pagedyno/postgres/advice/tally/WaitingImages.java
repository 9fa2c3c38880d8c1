package pagedyno.postgres.advice.tally;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pagedyno.harness.result.Lists;
import pagedyno.postgres.advice.recompress.ImageSums;

/** Before version 17 a cycle's start shows only when its checkpoint ends, so images wait until then: beyond so many, in groups. */
final class WaitingImages {
    private static final int MOST_GROUPS = 1 << 15;

    private List<Group> groups = new ArrayList<>();
    private int imagesInGroup = 1;

    /** Images from a record on, by the cycle of their page's last change. */
    static final class Group {
        final Checkpoints.Start start;
        final Map<Integer, ImageSums> byChange = new HashMap<>(2);
        private int images;

        private Group(Checkpoints.Start start) {
            this.start = start;
        }
    }

    ImageSums sumsFor(long lsn, double seconds, int changedInCycle) {
        if (groups.isEmpty()
                || (groups.getLast().images >= imagesInGroup
                        && groups.getLast().start.lsn() != lsn)) {
            if (groups.size() == MOST_GROUPS) {
                coarsen();
            }
            groups.add(new Group(new Checkpoints.Start(lsn, seconds)));
        }
        groups.getLast().images++;
        return groups.getLast().byChange.computeIfAbsent(changedInCycle, _ -> new ImageSums());
    }

    private void coarsen() {
        List<Group> fewer = new ArrayList<>();
        for (int i = 0; i < groups.size(); i += 2) {
            Group kept = groups.get(i);
            groups.get(i + 1)
                    .byChange
                    .forEach((changed, sums) -> kept.byChange
                            .computeIfAbsent(changed, _ -> new ImageSums())
                            .absorb(sums));
            fewer.add(kept);
        }
        groups = fewer;
        imagesInGroup *= 2;
    }

    /** A checkpoint that has not ended shows as a run of second images of pages that changed in this cycle. Forced images are never among them. */
    Optional<Checkpoints.Start> firstRepeatIn(int cycle) {
        List<Group> again = Lists.where(groups, group -> group.byChange.containsKey(cycle));
        return again.stream()
                .findFirst()
                .filter(first -> again.size() > 20 && 5 * again.size() > groups.size() - groups.indexOf(first))
                .map(first -> first.start);
    }

    List<Group> take() {
        List<Group> all = groups;
        groups = new ArrayList<>();
        imagesInGroup = 1;
        return all;
    }
}
