package pagedyno.peer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import pagedyno.buffer.TagHash;
import pagedyno.harness.result.Binding;
import pagedyno.peer.binding.JnaLibraries;
import pagedyno.peer.codec.ZstdNative;

class NativeOraclesTest {
    private static final class Hash {
        static final com.sun.jna.Function BYTES =
                JnaLibraries.openBundled("libpgcommon").getFunction("hash_bytes");
    }

    @Property(seed = "1")
    void theTagHashIsPostgresqls(@ForAll long space, @ForAll long file, @ForAll int block) {
        byte[] tag = ByteBuffer.allocate(20)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(space)
                .putLong(file)
                .putInt(block)
                .array();
        assertThat(TagHash.of(space, file, block)).isEqualTo(Hash.BYTES.invokeInt(new Object[] {tag, tag.length}));
    }

    @Test
    void zstdReportsThatItCallsThroughFfm() {
        assertThat(ZstdNative.oneShot(3).binding()).isEqualTo(Binding.FFM);
    }
}
