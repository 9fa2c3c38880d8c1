package pagedyno.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import pagedyno.bench.Suites;

class BufferPoolTest {
    private static final int BUFFERS = 2048;

    private record Tag(long space, long file, int block) {}

    static Stream<Arguments> strategies() {
        return Suites.named("buffer").catalogue().implementations().stream()
                .map(entry -> Arguments.of(entry.name(), entry.create()));
    }

    /** Numbers 65,536 apart share a fingerprint, and two databases share each number. */
    private static Relation relation(int index) {
        return new Relation(1663, 5 + index % 2, 16384 + index / 4 + index / 2 % 2 * 65536);
    }

    private static Set<Tag> tags(BufferPool pool) {
        Descriptors all = pool.descriptors();
        Set<Tag> tags = new HashSet<>();
        IntStream.range(0, all.count()).filter(all::hasTag).forEach(buffer -> {
            assertThat(pool.find(all.space(buffer), all.file(buffer), all.block(buffer)))
                    .isEqualTo(buffer);
            tags.add(new Tag(all.space(buffer), all.file(buffer), all.block(buffer)));
        });
        return tags;
    }

    /** Loads some blocks of some relations, and drops their tails. Returns the tags that must be gone. */
    private static Set<Tag> loadAndDrop(BufferPool pool, Random random, Runnable beforeDrop) {
        List<Truncation> batch = new ArrayList<>();
        Set<Tag> gone = new HashSet<>();
        random.ints(0, 60)
                .distinct()
                .limit(random.nextBoolean() ? 1 : 1 + random.nextInt(40))
                .forEach(index -> {
                    Relation relation = relation(index);
                    int[] sizes = {index < 4 ? 200 : 9, 3, 1};
                    int[] kept = {random.nextInt(9), random.nextInt(4), random.nextInt(2)};
                    for (int fork = 0; fork < sizes.length; fork++) {
                        for (int block = 0; block < sizes[fork]; block++) {
                            if (random.nextBoolean()) {
                                pool.load(relation.space(), relation.file(fork), block);
                            }
                            if (block >= kept[fork]) {
                                gone.add(new Tag(relation.space(), relation.file(fork), block));
                            }
                        }
                    }
                    batch.add(new Truncation(relation, kept, sizes));
                });
        beforeDrop.run();
        pool.drop(batch);
        return gone;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("strategies")
    void leavesWhatAPlainSetWould(String name, DropStrategy.Factory strategy) {
        Random random = new Random(7);
        try (BufferPool pool = new BufferPool(BUFFERS, strategy)) {
            for (int step = 0; step < 150; step++) {
                random.ints(40, 0, 5000).forEach(block -> pool.load(1, 20_000 + block % 7, block));
                Set<Tag> model = new HashSet<>();
                model.removeAll(loadAndDrop(pool, random, () -> model.addAll(tags(pool))));
                assertThat(tags(pool).equals(model)).as(name).isTrue();
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("strategies")
    @Timeout(120)
    void dropsAllWhileAnotherThreadReplaces(String name, DropStrategy.Factory strategy) {
        Random random = new Random(8);
        AtomicBoolean done = new AtomicBoolean();
        try (BufferPool pool = new BufferPool(BUFFERS, strategy)) {
            CompletableFuture<Void> rival = CompletableFuture.runAsync(() -> {
                for (int block = 0; !done.get(); block++) {
                    pool.load(1, 20_000 + block % 7, block & Integer.MAX_VALUE);
                }
            });
            try {
                for (int step = 0; step < 1000; step++) {
                    assertThat(loadAndDrop(pool, random, () -> {}))
                            .as(name)
                            .allMatch(tag -> pool.find(tag.space(), tag.file(), tag.block()) < 0);
                }
            } finally {
                done.set(true);
                rival.join();
            }
            assertThat(tags(pool)).isNotEmpty();
        }
    }
}
