package pagedyno.harness;

import static pagedyno.harness.Choice.Level.QUICK;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import pagedyno.result.Binding;
import pagedyno.result.Failure;

/** A class that the user wrote, named where an implementation is. */
public record UsersClass(Class<?> type) {
    /** Is empty for a word that cannot name a class, as no word of a catalogue can. */
    public static Optional<UsersClass> named(String name) {
        if (!name.matches("[\\w.$]*[A-Z.][\\w.$]*")) {
            return Optional.empty();
        }
        try {
            return Optional.of(new UsersClass(Class.forName(name, false, UsersClass.class.getClassLoader())));
        } catch (ClassNotFoundException e) {
            throw Failure.usage("class " + name + " was not found: give its jar or folder with --classpath");
        } catch (LinkageError e) {
            throw new Failure(name + " does not load: " + Failure.rootCause(e));
        }
    }

    public <T> Implementation<T> entry(String peer, Supplier<T> factory) {
        return Implementation.<T>of(type.getName(), QUICK, Binding.JAVA, "your class", factory)
                .against(peer)
                .with(Implementation.Origin.USERS);
    }

    /** Returns what calls the constructor without arguments. */
    public <T> Supplier<T> instances(Class<T> contract) {
        Function<List<Object>, T> constructor = constructor(contract);
        return () -> constructor.apply(List.of());
    }

    /** Returns what makes instances, given the arguments for a constructor with these parameters. */
    public <T> Function<List<Object>, T> constructor(Class<T> contract, Class<?>... parameters) {
        if (!contract.isAssignableFrom(type)) {
            throw Failure.usage(type.getName() + " does not implement " + contract.getName());
        }
        try {
            Constructor<? extends T> constructor = type.asSubclass(contract).getConstructor(parameters);
            return arguments -> {
                try {
                    return constructor.newInstance(arguments.toArray());
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException(e);
                }
            };
        } catch (NoSuchMethodException e) {
            throw Failure.usage(type.getName() + " needs a public constructor "
                    + (parameters.length == 0 ? "without arguments" : "that takes " + Arrays.toString(parameters)));
        }
    }
}
