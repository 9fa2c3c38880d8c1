package pagedyno.harness.suite.row;

import static java.util.Objects.requireNonNullElse;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.ThreadParams;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Lists;

/** Calls a benchmark method outside of JMH's loop, with its arguments and fixtures. A check needs the result, which JMH drops. */
final class JmhCalls {
    static final ThreadParams ONE_THREAD = new ThreadParams(0, 1, 0, 1, 0, 1, 0, 1, 0, 1);
    private static final String FOR_BLACKHOLE =
            "Today's password is swordfish. I understand instantiating Blackholes directly is dangerous.";

    private final Object benchmark;
    private final Method method;
    private final BenchmarkParams parameters;
    private final List<Object> states = new ArrayList<>();
    private final List<Runnable> before = new ArrayList<>();
    private final List<Runnable> after = new ArrayList<>();
    private final Object[] arguments;

    JmhCalls(Object benchmark, Method method, BenchmarkParams parameters) {
        this.benchmark = benchmark;
        this.method = method;
        this.parameters = parameters;
        states.addAll(List.of(
                parameters, parameters.getMeasurement(), ONE_THREAD, new Control(), new Blackhole(FOR_BLACKHOLE)));
        arguments = argumentsOf(method);
        addFixturesOfEachCall(benchmark);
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
        return Arrays.stream(taker.getParameterTypes()).map(this::state).toArray();
    }

    private Object state(Class<?> type) {
        return type.isInstance(benchmark)
                ? benchmark
                : Lists.find(states, one -> one.getClass() == type).orElseGet(() -> newState(type));
    }

    private Object newState(Class<?> type) {
        try {
            Object state = type.getConstructor().newInstance();
            states.add(state);
            for (Field field : type.getDeclaredFields()) {
                if (field.isAnnotationPresent(Param.class) && field.trySetAccessible()) {
                    field.set(state, Json.MAPPER.convertValue(parameters.getParam(field.getName()), field.getType()));
                }
            }
            fixtures(state, Setup.class, setUp -> setUp.value() == Level.Trial).forEach(Runnable::run);
            fixtures(state, Setup.class, setUp -> setUp.value() == Level.Iteration)
                    .forEach(Runnable::run);
            addFixturesOfEachCall(state);
            return state;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private void addFixturesOfEachCall(Object state) {
        before.addAll(fixtures(state, Setup.class, setUp -> setUp.value() == Level.Invocation));
        after.addAll(fixtures(state, TearDown.class, tearDown -> tearDown.value() == Level.Invocation));
    }

    private <A extends Annotation> List<Runnable> fixtures(Object state, Class<A> kind, Predicate<A> wanted) {
        List<Runnable> found = new ArrayList<>();
        for (Method fixture : state.getClass().getMethods()) {
            if (fixture.isAnnotationPresent(kind) && wanted.test(fixture.getAnnotation(kind))) {
                Object[] given = argumentsOf(fixture);
                found.add(() -> call(fixture, state, given));
            }
        }
        return found;
    }
}
