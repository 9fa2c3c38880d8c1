package pagedyno.harness.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** The threads of a process, by their ids in Linux. On other systems there seem to be none. */
public record LinuxThreads(File folder) {
    /** {@code -Dpagedyno.linux=false} takes the path of other systems on Linux too. */
    public static final boolean ARE_KNOWN =
            !"false".equals(System.getProperty("pagedyno.linux")) && new File("/proc/self/schedstat").exists();

    /** Takes a process's id, or {@code self}. */
    public LinuxThreads(String process) {
        this(new File("/proc/" + process + "/task"));
    }

    public List<String> ids() {
        return Arrays.asList(requireNonNullElse(ARE_KNOWN ? folder.list() : null, new String[0]));
    }

    /** Of the calling thread. */
    static String ownId() {
        File own = new File("/proc/thread-self");
        return ARE_KNOWN ? Uncheck.get(own::getCanonicalFile).getName() : "";
    }

    /** Both are -1 for a thread that has ended. */
    ThreadTimes.Scheduled scheduled(String id) {
        String[] times = (read(id, "schedstat") + "-1 -1").split(" ", -1);
        return new ThreadTimes.Scheduled(Long.parseLong(times[0]), Long.parseLong(times[1]));
    }

    public String name(String id) {
        return read(id, "comm").strip();
    }

    /** Whether it runs or waits for a core. */
    public boolean hasWork(String id) {
        String stat = read(id, "stat");
        return stat.startsWith(") R", stat.lastIndexOf(')'));
    }

    /** The start of one of its files; empty for a thread that has ended. */
    private String read(String id, String file) {
        try (InputStream in = new FileInputStream(new File(folder, id + "/" + file))) {
            return new String(in.readNBytes(80), ISO_8859_1);
        } catch (IOException ended) {
            return "";
        }
    }
}
