package pagedyno.harness.suite;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.TempFolders;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Peer;

/**
 * An entry of a catalogue.
 *
 * @param binding how its code is reached, unless what loads says otherwise
 * @param format the implementation that defines what it must write, and so can check it
 * @param peers the implementations that its speed is set against, the main one first
 */
public record Implementation<T>(
        String name,
        Choice.Level level,
        Binding binding,
        @Nullable String format,
        List<String> peers,
        Set<Trait> traits,
        String description,
        Supplier<? extends T> factory) {
    /** Something that code acts on, so that none has to read a name. A suite may add an enum of its own. */
    public interface Trait {}

    public enum Origin implements Trait {
        /** Java from a library. */
        THIRD_PARTY,
        /** C from {@code src/main/c}. */
        OUR_C,
        /** It does nothing useful, and shows the limit of speed. */
        BASELINE,
        /** It is written within the suite, which always comes from this build. */
        IN_THE_SUITE,
        /** The user's class or C. */
        USERS
    }

    /** Says which of several code paths this JVM takes for a row, such as {@code scalar} or {@code avx2}. */
    public record Paths(Function<Case, String> chosen) implements Trait {}

    /** Gives the name and digest of the user's file. */
    public record UsersFile(Supplier<String> words) implements Trait {}

    /** A factory should name measured classes only within a lambda's body, since a revision may lack some of them. */
    public static <T> Implementation<T> of(
            String name, Choice.Level level, Binding binding, String description, Supplier<? extends T> factory) {
        return new Implementation<>(name, level, binding, null, List.of(), Set.of(), description, factory);
    }

    /** Java that every run times. */
    public static <T> Implementation<T> java(String name, String description, Supplier<? extends T> factory) {
        return of(name, Choice.Level.QUICK, Binding.JAVA, description, factory);
    }

    /** The same entry, with something around each instance. */
    public Implementation<T> wrapped(UnaryOperator<T> wrapper) {
        return new Implementation<>(
                name, level, binding, format, peers, traits, description, () -> wrapper.apply(factory.get()));
    }

    public Implementation<T> writing(@Nullable String definedBy) {
        return new Implementation<>(name, level, binding, definedBy, peers, traits, description, factory);
    }

    public Implementation<T> against(String... others) {
        return new Implementation<>(name, level, binding, format, List.of(others), traits, description, factory);
    }

    public Implementation<T> with(Trait trait) {
        Set<Trait> more = Set.copyOf(Lists.concat(traits, List.of(trait)));
        return new Implementation<>(name, level, binding, format, peers, more, description, factory);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public <K extends Trait> Optional<K> trait(Class<K> kind) {
        return traits.stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }

    /** Whether it is this project's Java, and does real work. */
    public boolean isOurJava() {
        return binding == Binding.JAVA && Arrays.stream(Origin.values()).noneMatch(this::has);
    }

    public boolean isUsersJava() {
        return binding == Binding.JAVA && has(Origin.USERS);
    }

    public T create() {
        return factory.get();
    }

    /** Says why a git revision of this project cannot have other code for it, and what to do instead. */
    public Optional<String> whyNoRevisions(Layout layout) {
        if (has(Origin.USERS) && !name.startsWith(layout.product())) {
            return Optional.of(name + " is your class, and @REV builds only pagedyno. Build both versions, and give"
                    + " them with --a-classpath and --b-classpath");
        }
        if (has(Origin.IN_THE_SUITE)) {
            return Optional.of(name + " is part of the benchmark, which always comes from this build");
        }
        if (binding == Binding.JAVA ? !has(Origin.THIRD_PARTY) : has(Origin.OUR_C)) {
            return Optional.empty();
        }
        return Optional.of(name + " is a library's code, and a revision brings only our own. Give another version"
                + " with --a-classpath");
    }

    /** Is null where the code has only one path. */
    public @Nullable String path(Case row) {
        return trait(Paths.class).map(paths -> paths.chosen.apply(row)).orElse(null);
    }

    /** Tries to load the code on this machine. */
    public Status probe() {
        try {
            String file = trait(UsersFile.class).map(users -> users.words.get()).orElse(null);
            return create() instanceof Peer loaded
                    ? new Status(loaded.binding(), loaded.libraries(), file, null)
                    : new Status(binding, file == null ? Map.of() : Map.of(name, file), file, null);
        } catch (RuntimeException | Error e) {
            // The libraries wrap a failed load in errors of their own.
            String cause = Failure.rootCause(e);
            return Status.failed(
                    binding == Binding.JAVA ? cause : TempFolders.problem().orElse(cause));
        }
    }

    /** Either what runs, or why nothing does. */
    public record Status(
            @Nullable Binding binding,
            Map<String, String> libraries,
            @Nullable String usersFile,
            @Nullable String problem)
            implements Serializable {
        public static Status failed(String cause) {
            return new Status(null, Map.of(), null, cause);
        }
    }
}
