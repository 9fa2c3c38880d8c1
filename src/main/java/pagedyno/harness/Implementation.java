package pagedyno.harness;

import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.TempFolders;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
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
        Function<MeasuredCode, ? extends T> factory) {

    /** Something that code acts on, so that none has to read a name. A suite may add an enum of its own. */
    public interface Trait {}

    public enum Origin implements Trait {
        /** Java from a library. */
        THIRD_PARTY,
        /** C from {@code src/main/c}. */
        OUR_C,
        /** It does nothing useful, and shows the limit of speed. */
        BASELINE,
        /** The user's class or C. */
        USERS
    }

    /** Says which of several code paths this JVM takes for a row, such as {@code scalar} or {@code avx2}. */
    public record Paths(Function<Case, String> chosen) implements Trait {}

    /** For code that needs no copy of its own, or whose whole suite is loaded anew for each row. */
    public static <T> Implementation<T> of(
            String name, Choice.Level level, Binding binding, String description, Supplier<? extends T> factory) {
        return fromCode(name, level, binding, description, _ -> factory.get());
    }

    public static <T> Implementation<T> fromCode(
            String name,
            Choice.Level level,
            Binding binding,
            String description,
            Function<MeasuredCode, ? extends T> factory) {
        return new Implementation<>(name, level, binding, null, List.of(), Set.of(), description, factory);
    }

    /** The same entry, whose instances come from that code. */
    public Implementation<T> in(MeasuredCode code) {
        return new Implementation<>(name, level, binding, format, peers, traits, description, _ -> factory.apply(code));
    }

    public Implementation<T> writing(@Nullable String definedBy) {
        return new Implementation<>(name, level, binding, definedBy, peers, traits, description, factory);
    }

    public Implementation<T> against(String... others) {
        return new Implementation<>(name, level, binding, format, List.of(others), traits, description, factory);
    }

    public Implementation<T> with(Trait trait) {
        return new Implementation<>(
                name,
                level,
                binding,
                format,
                peers,
                Stream.concat(traits.stream(), Stream.of(trait)).collect(toSet()),
                description,
                factory);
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

    /** Whether it is native code that we have not tested. */
    public boolean mayCrash() {
        return has(Origin.USERS) && binding != Binding.JAVA;
    }

    public T create() {
        return factory.apply(MeasuredCode.AS_LOADED);
    }

    /** Whether a git revision can have other code for it. Libraries always come from this build. */
    public boolean hasRevisions() {
        return binding == Binding.JAVA ? !has(Origin.THIRD_PARTY) : has(Origin.OUR_C);
    }

    /** Is null where the code has only one path. */
    public @Nullable String path(Case row) {
        return trait(Paths.class).map(paths -> paths.chosen.apply(row)).orElse(null);
    }

    /** Tries to load the code on this machine. */
    public Status probe() {
        try {
            return create() instanceof Peer loaded
                    ? new Status(loaded.binding(), loaded.libraries(), null)
                    : new Status(binding, Map.of(), null);
        } catch (RuntimeException | Error e) {
            // The libraries wrap a failed load in errors of their own.
            return new Status(
                    null,
                    Map.of(),
                    TempFolders.problem().filter(_ -> binding != Binding.JAVA).orElse(Failure.rootCause(e)));
        }
    }

    /** Either what runs, or why nothing does. */
    public record Status(
            @Nullable Binding binding,
            Map<String, String> libraries,
            @Nullable String problem) {}
}
