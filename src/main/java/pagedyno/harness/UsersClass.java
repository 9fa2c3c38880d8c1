package pagedyno.harness;

import static pagedyno.harness.Choice.Level.QUICK;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Failure;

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

    /** For a class with a constructor without arguments. */
    public <T> Implementation<T> entry(String peer, Class<T> contract) {
        check(contract);
        return entry(peer, code -> code.make(contract, type));
    }

    public <T> Implementation<T> entry(String peer, Function<MeasuredCode, T> factory) {
        return Implementation.<T>fromCode(type.getName(), QUICK, Binding.JAVA, "your class", factory)
                .against(peer)
                .with(Implementation.Origin.USERS);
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
}
