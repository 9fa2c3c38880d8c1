package pagedyno.harness.host;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Loads from the user's class path before it asks its parent, so the user's version of a library that we bundle is the
 * one that runs. The JDK, the product and the libraries through which the harness talks to a benchmark stay the parent's.
 */
public final class UsersLoader extends URLClassLoader {
    private static final String PRODUCT = UsersLoader.class.getName().replaceFirst("\\..*", "");
    private static final Pattern NEVER_REPLACED =
            Pattern.compile("(" + PRODUCT + "|org/openjdk/jmh|me/tongfei/progressbar)/");

    private final Set<String> replacing = ConcurrentHashMap.newKeySet();

    public UsersLoader(List<Path> classpath, ClassLoader parent) {
        super(urls(classpath), parent);
    }

    public static URL[] urls(List<Path> classpath) {
        return classpath.stream()
                .map(entry -> Uncheck.get(entry.toUri()::toURL))
                .toArray(URL[]::new);
    }

    public static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    private boolean comesFirst(String file) {
        return findResource(file) != null
                && !NEVER_REPLACED.matcher(file).lookingAt()
                && getPlatformClassLoader().getResource(file) == null;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null || !comesFirst(fileOf(name))) {
                return loaded != null ? loaded : super.loadClass(name, resolve);
            }
            Class<?> own = findClass(name);
            if (isBundled(fileOf(name))) {
                replacing.add(Jvms.codeOf(own).toFile().getName());
            }
            return own;
        }
    }

    private static boolean isBundled(String file) {
        URL ours = UsersLoader.class.getProtectionDomain().getCodeSource().getLocation();
        return String.valueOf(UsersLoader.class.getClassLoader().getResource(file))
                .contains(ours.toString());
    }

    @Override
    public @Nullable URL getResource(String name) {
        return comesFirst(name) ? findResource(name) : super.getResource(name);
    }

    /** The user's jars and folders that have so far stood in for a library of ours. */
    public SortedSet<String> replacing() {
        return new TreeSet<>(replacing);
    }
}
