package pagedyno.harness.turns;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.UsersLoader;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Layout;
import pagedyno.harness.suite.Suite;

/**
 * Gives a row its own copy of all that it runs, so that no row changes how another is compiled, and no build stands in
 * for another. Each loader passes what is not its own to the next:
 *
 * <pre>
 * this one    the callers, as this build has them
 * the user's  what --classpath names
 * measured    the loops and their interfaces, from this build or from the jar of a revision
 * the JVM's   the harness, and the libraries that are not measured
 * </pre>
 */
public final class RowLoader extends ClassLoader {
    private static final ClassLoader SHARED = RowLoader.class.getClassLoader();

    private final Class<?> suiteClass;
    private final Layout layout;
    private final Measured measured;
    private final UsersLoader users;

    /** With no jar, the measured code is this build's. */
    public RowLoader(Suite suite, @Nullable String revisionJar) {
        super(Watchdog.CALLERS, SHARED);
        suiteClass = suite.getClass();
        layout = suite.layout();
        measured = new Measured(revisionJar == null ? Jvms.ownCode() : Path.of(revisionJar), layout);
        users = new UsersLoader(revisionJar == null ? Jvms.usersClasspath() : List.of(), measured);
    }

    /** Lets the row's copy of the suite do some work. Libraries that look for plug-ins then look in the row's code. */
    public <T> T withSuite(Function<Suite, T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(this);
        try {
            return work.apply(Suite.newInstance(loadClass(suiteClass.getName())));
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** Tries to load an implementation. A library that the user's class path replaced is named by that file. */
    public Implementation.Status probe(String impl) {
        try {
            Implementation.Status status =
                    withSuite(suite -> suite.implementation(impl).probe());
            Map<String, String> libraries = new TreeMap<>(status.libraries());
            if (!users.replacing().isEmpty()) {
                libraries.replaceAll((_, _) -> "from " + String.join(", ", users.replacing()));
            }
            return new Implementation.Status(status.binding(), libraries, status.usersFile(), status.problem());
        } catch (LinkageError | Failure e) {
            return Implementation.Status.failed(Failure.rootCause(e));
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            if (isIn(layout.callers(), name)) {
                return copyOf(name);
            }
            return isIn(layout.tools(), name) ? SHARED.loadClass(name) : users.loadClass(name);
        }
    }

    private static boolean isIn(List<String> prefixes, String name) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private Class<?> copyOf(String name) throws ClassNotFoundException {
        try (InputStream in = SHARED.getResourceAsStream(UsersLoader.fileOf(name))) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = in.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /** A revision's C lies in its jar, and this build's must never stand in for it. */
    @Override
    public @Nullable URL getResource(String name) {
        return name.startsWith(layout.product().replace('.', '/'))
                ? measured.findResource(name)
                : users.getResource(name);
    }

    private static final class Measured extends URLClassLoader {
        private final Layout layout;

        Measured(Path jar, Layout layout) {
            super(UsersLoader.urls(List.of(jar)), SHARED);
            this.layout = layout;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : isMeasured(name) ? findClass(name) : SHARED.loadClass(name);
            }
        }

        private boolean isMeasured(String name) {
            return name.startsWith(layout.product())
                    ? !isIn(layout.shared(), name) && !isIn(layout.callers(), name)
                    : isIn(layout.javaPeers(), name) && findResource(UsersLoader.fileOf(name)) != null;
        }
    }
}
