package pagedyno.harness.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TempFoldersTest {
    private static final int THREADS = 8;

    @TempDir
    Path parent;

    @Test
    void threadsThatMeetTheSameOrphansClearThemAndKeepTheirOwnFolders()
            throws IOException, InterruptedException, ExecutionException {
        for (int number = 0; number < 200; number++) {
            Files.write(Files.createDirectory(parent.resolve("run-" + number)).resolve(".owner"), new byte[1]);
        }
        Callable<Path> create = () -> TempFolders.create(parent, "run-");
        try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
            for (Future<Path> folder : threads.invokeAll(Collections.nCopies(THREADS, create))) {
                assertThat(folder.get()).isDirectory();
                TempFolders.remove(folder.get());
            }
        }
        assertThat(parent).isEmptyDirectory();
    }
}
