package pagedyno.harness.turns;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.Implementation;
import pagedyno.harness.MeasuredCode;
import pagedyno.harness.RowBenchmark;
import pagedyno.harness.Suite;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Failure;

/**
 * Loads one row's measured code anew, so that no row changes how another is profiled and compiled. That code may come from
 * the jar of a git revision. The suite's classes that call it are copied from this build; all else is shared.
 */
public final class RowLoader extends URLClassLoader {
    /** Every other package of ours holds measured code, whatever a revision calls it. */
    private static final Pattern AROUND_THE_MEASURED = Pattern.compile("pagedyno\\.(bench|harness|peer|input)\\.");

    private static final String JAVA_PEERS = "io.airlift.";
    private static final ClassLoader SHARED = RowLoader.class.getClassLoader();

    private final Suite suite;

    /** With no jar, the measured code is this build's. */
    public RowLoader(Suite suite, @Nullable String revisionJar) {
        super(urls(revisionJar), SHARED);
        this.suite = suite;
    }

    private static URL[] urls(@Nullable String revisionJar) {
        List<Path> entries = new ArrayList<>(Jvms.usersClasspath());
        entries.addFirst(revisionJar == null ? Jvms.ownCode() : Path.of(revisionJar));
        try {
            URL[] urls = new URL[entries.size()];
            for (int i = 0; i < urls.length; i++) {
                urls[i] = entries.get(i).toUri().toURL();
            }
            return urls;
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    public RowBenchmark<?> benchmark() {
        return new MeasuredCode(this).make(RowBenchmark.class, suite.benchmark().getClass());
    }

    /** Tries to load an implementation from this code. */
    public Implementation.Status probe(String impl) {
        MeasuredCode code = new MeasuredCode(this);
        try {
            return code.make(Suite.class, suite.getClass())
                    .implementation(impl)
                    .in(code)
                    .probe();
        } catch (LinkageError | IllegalStateException e) {
            return new Implementation.Status(null, Map.of(), Failure.rootCause(e));
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        for (String caller : suite.callers()) {
            if (name.startsWith(caller)) {
                return copyOf(name);
            }
        }
        return isMeasured(name) ? findClass(name) : SHARED.loadClass(name);
    }

    private boolean isMeasured(String name) {
        if (name.startsWith("pagedyno.")) {
            return !AROUND_THE_MEASURED.matcher(name).lookingAt()
                    && suite.contracts().stream()
                            .noneMatch(type -> type.getName().equals(name));
        }
        URL file = name.startsWith("java.") ? null : findResource(fileOf(name));
        // What is not in the first entry of the class path is the user's.
        return file != null && (name.startsWith(JAVA_PEERS) || !file.toString().contains(getURLs()[0] + "!"));
    }

    private Class<?> copyOf(String name) throws ClassNotFoundException {
        try (InputStream in = SHARED.getResourceAsStream(fileOf(name))) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = in.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static String fileOf(String name) {
        return name.replace('.', '/') + ".class";
    }

    /** A revision's C lies in its jar, and this build's must never stand in for it. */
    @Override
    public @Nullable URL getResource(String name) {
        return findResource(name);
    }
}
