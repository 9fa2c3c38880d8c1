package pagedyno.harness.suite;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import pagedyno.harness.host.Digests;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.UsersLoader;
import pagedyno.harness.result.Failure;

/** A class that the user wrote, named where an implementation is. */
public record UsersClass(Class<?> type) {
    private static final ClassLoader SHARED = UsersClass.class.getClassLoader();
    private static final ClassLoader USERS = new UsersLoader(Jvms.usersClasspath(), SHARED);

    /**
     * Is empty for a word that cannot name a class, as no word of a catalogue can.
     *
     * @param asker a class of the suite. Where that is a row's copy, the user's class is the row's too
     */
    public static Optional<UsersClass> named(String name, Class<?> asker) {
        if (!name.matches("[\\w.$]*[A-Z.][\\w.$]*")) {
            return Optional.empty();
        }
        try {
            ClassLoader loader = asker.getClassLoader().equals(SHARED) ? USERS : asker.getClassLoader();
            return Optional.of(new UsersClass(Class.forName(name, false, loader)));
        } catch (ClassNotFoundException e) {
            throw Failure.usage("class " + name + " was not found: give its jar or folder with --classpath");
        } catch (LinkageError e) {
            throw new Failure(name + " does not load: " + Failure.rootCause(e));
        }
    }

    /** For a class with a constructor without arguments. */
    public <T> Implementation<T> entry(String peer, Class<T> contract) {
        check(contract);
        return entry(peer, () -> make(contract));
    }

    public <T> Implementation<T> entry(String peer, Supplier<T> factory) {
        return Implementation.<T>java(type.getName(), "your class", factory)
                .against(peer)
                .with(Implementation.Origin.USERS)
                .with(new Implementation.UsersFile(() -> Digests.named(file())));
    }

    /** The jar that holds it or, in a folder, its own file. */
    Path file() {
        Path source = Jvms.codeOf(type);
        return Files.isDirectory(source) ? source.resolve(UsersLoader.fileOf(type.getName())) : source;
    }

    public boolean hasConstructor(Class<?>... parameters) {
        return Arrays.stream(type.getConstructors())
                .anyMatch(one -> Arrays.equals(one.getParameterTypes(), parameters));
    }

    public void check(Class<?> contract, Class<?>... parameters) {
        if (!contract.isAssignableFrom(type)) {
            throw Failure.usage(type.getName() + " does not implement " + contract.getName());
        }
        if (!hasConstructor(parameters)) {
            throw Failure.usage(type.getName() + " needs a public constructor without arguments");
        }
    }

    /** Calls the constructor that takes these whole numbers. */
    public <T> T make(Class<T> contract, int... arguments) {
        try {
            Class<?>[] types = Collections.nCopies(arguments.length, int.class).toArray(Class<?>[]::new);
            return contract.cast(type.getConstructor(types)
                    .newInstance(IntStream.of(arguments).boxed().toArray()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
