package pagedyno.harness.turns;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.host.Jvms;
import pagedyno.result.Failure;

/**
 * Loads a row's Java anew, so that no row changes how another is profiled and compiled. The libraries with native code come
 * from the JVM's own loader, since a JNI library loads into one loader only.
 */
final class RowLoader extends URLClassLoader {
    private static final List<String> SHARED =
            List.of("com.sun.jna.", "net.jpountz.", "org.xerial.", "com.github.luben.", "org.openjdk.jmh.");

    private final boolean sharesLibraries;

    /** Another build brings its own libraries, whose versions may differ. */
    RowLoader(@Nullable String otherBuild) {
        super(urls(otherBuild), ClassLoader.getPlatformClassLoader());
        sharesLibraries = otherBuild == null;
    }

    private static URL[] urls(@Nullable String otherBuild) {
        List<Path> entries = new ArrayList<>(Jvms.classpath());
        if (otherBuild != null) {
            entries.set(0, Path.of(otherBuild));
        }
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

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return sharesLibraries && SHARED.stream().anyMatch(name::startsWith)
                ? ClassLoader.getSystemClassLoader().loadClass(name)
                : super.findClass(name);
    }

    /** Returns what {@code RowEntry} describes. */
    Map<?, ?> open(Entrant entrant, Path sample) {
        try {
            return (Map<?, ?>) loadClass("pagedyno.bench.SideEntry")
                    .getMethod("open", List.class, Path.class)
                    .invoke(null, entrant.key().words(), sample);
        } catch (InvocationTargetException e) {
            Throwable cause = requireNonNull(e.getCause());
            throw new Failure((entrant.side().isEmpty() ? "" : entrant.side() + ": ")
                    + (cause instanceof IllegalArgumentException ? cause.getMessage() : Failure.rootCause(cause)));
        } catch (ReflectiveOperationException e) {
            throw new Failure(entrant.side() + ": that build has no suites to compare");
        }
    }
}
