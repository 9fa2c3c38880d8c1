package pagedyno.harness.suite.row;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.infra.ThreadParams;
import pagedyno.harness.result.Json;

/** Calls a benchmark method outside of JMH's loop, with its arguments and fixtures. A check needs the result, which JMH drops. */
final class JmhCalls {
    private final Object benchmark;
    private final Method method;
    private final BenchmarkParams parameters;
    private final Map<Class<?>, Object> states = new HashMap<>();
    private final List<Runnable> before = new ArrayList<>();
    private final List<Runnable> after = new ArrayList<>();
    private final Object[] arguments;

    JmhCalls(Object benchmark, Method method, BenchmarkParams parameters) {
        this.benchmark = benchmark;
        this.method = method;
        this.parameters = parameters;
        states.put(BenchmarkParams.class, parameters);
        states.put(IterationParams.class, parameters.getMeasurement());
        states.put(ThreadParams.class, new ThreadParams(0, 1, 0, 1, 0, 1, 0, 1, 0, 1));
        states.put(Control.class, new Control());
        states.put(
                Blackhole.class,
                new Blackhole(
                        "Today's password is swordfish. I understand instantiating Blackholes directly is dangerous."));
        arguments = argumentsOf(method);
        before.addAll(setUps(benchmark, Level.Invocation));
        after.addAll(tearDowns(benchmark));
    }

    /** Returns the result as a whole number, or {@link Fixture#NO_RESULT}. */
    long call() {
        before.forEach(Runnable::run);
        Object result = call(method, benchmark, arguments);
        after.forEach(Runnable::run);
        return result instanceof Number number ? number.longValue() : Fixture.NO_RESULT;
    }

    /** Throws what the method throws. */
    static @Nullable Object call(Method method, Object receiver, Object... arguments) {
        try {
            return method.invoke(receiver, arguments);
        } catch (ReflectiveOperationException e) {
            switch (requireNonNullElse(e.getCause(), e)) {
                case RuntimeException thrown -> throw thrown;
                case Error thrown -> throw thrown;
                case Throwable thrown -> throw new IllegalStateException(thrown);
            }
        }
    }

    private Object[] argumentsOf(Method taker) {
        return Arrays.stream(taker.getParameterTypes())
                .map(type -> type.isInstance(benchmark)
                        ? benchmark
                        : states.containsKey(type) ? states.get(type) : newState(type))
                .toArray();
    }

    private Object newState(Class<?> type) {
        try {
            Object state = type.getConstructor().newInstance();
            states.put(type, state);
            for (Field field : type.getDeclaredFields()) {
                if (field.isAnnotationPresent(Param.class) && field.trySetAccessible()) {
                    field.set(state, Json.MAPPER.convertValue(parameters.getParam(field.getName()), field.getType()));
                }
            }
            Stream.of(Level.Trial, Level.Iteration)
                    .forEach(level -> setUps(state, level).forEach(Runnable::run));
            before.addAll(setUps(state, Level.Invocation));
            after.addAll(tearDowns(state));
            return state;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private List<Runnable> setUps(Object state, Level level) {
        return fixtures(
                state,
                one -> one.isAnnotationPresent(Setup.class)
                        && one.getAnnotation(Setup.class).value() == level);
    }

    private List<Runnable> tearDowns(Object state) {
        return fixtures(
                state,
                one -> one.isAnnotationPresent(TearDown.class)
                        && one.getAnnotation(TearDown.class).value() == Level.Invocation);
    }

    private List<Runnable> fixtures(Object state, Predicate<Method> wanted) {
        return Arrays.stream(state.getClass().getMethods())
                .filter(wanted)
                .<Runnable>map(fixture -> {
                    Object[] given = argumentsOf(fixture);
                    return () -> call(fixture, state, given);
                })
                .toList();
    }
}
