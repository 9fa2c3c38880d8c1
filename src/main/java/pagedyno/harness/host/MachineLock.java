package pagedyno.harness.host;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.function.Uncheck;
import pagedyno.harness.result.Failure;

/** Makes a second run wait: two that measure at once spoil each other's figures. */
public final class MachineLock implements AutoCloseable {
    private final FileChannel channel;

    public MachineLock(Progress progress) {
        Path file = Jvms.sharedTemp().resolve("pagedyno-" + TempFolders.userId() + ".lock");
        try {
            channel = FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            if (channel.tryLock() == null) {
                progress.say("waiting for another run to finish measuring");
                channel.lock();
            }
        } catch (IOException e) {
            throw Failure.of(file, e);
        }
    }

    @Override
    public void close() {
        Uncheck.run(channel::close);
    }
}
