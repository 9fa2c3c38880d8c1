package pagedyno.bench;

import java.util.List;
import pagedyno.harness.Layout;
import pagedyno.harness.Suite;

/** A suite of this product. */
public interface ProductSuite extends Suite {
    @Override
    default Layout layout() {
        return new Layout(
                "pagedyno.",
                List.of("pagedyno.harness.", "pagedyno.input."),
                List.of("pagedyno.bench.", "pagedyno.peer."),
                List.of("pagedyno.kernel.bytes.", "pagedyno.kernel.page.", "pagedyno.chunk.cut."),
                List.of("io.airlift."),
                List.of("pagedyno.kernel.bytes.LittleEndian"),
                List.of(
                        "pagedyno/bench/codec/CodecFixture.*",
                        "pagedyno/bench/codec/GuardedSlice.*",
                        "pagedyno/bench/codec/RoundTrip.*"));
    }
}
