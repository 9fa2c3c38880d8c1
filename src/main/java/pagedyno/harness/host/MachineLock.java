package pagedyno.harness.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.function.Uncheck;
import pagedyno.harness.result.Failure;

/** Makes a second run wait: two that work at once spoil each other's figures. The file names the process that holds it. */
public final class MachineLock implements AutoCloseable {
    private final FileChannel channel;

    public MachineLock(Progress progress) {
        Path file = Jvms.sharedTemp().resolve("pagedyno-" + TempFolders.userId() + ".lock");
        try {
            channel = FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            if (channel.tryLock() == null) {
                progress.say("waiting for another run to finish: process "
                        + Files.readString(file).replaceAll("\\D", ""));
                channel.lock();
            }
            // The launcher is the process that the user started.
            ProcessHandle own = ProcessHandle.current();
            long pid = System.getProperty(Jvms.SHARED_TEMP) == null
                    ? own.pid()
                    : own.parent().orElse(own).pid();
            channel.truncate(0).write(UTF_8.encode(pid + "\n"));
        } catch (IOException e) {
            throw Failure.of(file, e);
        }
    }

    @Override
    public void close() {
        Uncheck.run(channel::close);
    }
}
