package pagedyno.harness;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Calls a benchmark method some times over, as JMH's generated loop does. Each row gets a hidden copy of this class, in
 * which the method is a constant.
 */
final class CallLoop implements IntToLongFunction {
    private static final @Nullable MethodHandle CALL = classData();

    private final RowBenchmark<?> row;

    CallLoop(RowBenchmark<?> row) {
        this.row = row;
    }

    @Override
    public long applyAsLong(int count) {
        long sum = 0;
        try {
            for (int call = 0; call < count; call++) {
                sum += (long) requireNonNull(CALL).invokeExact(row);
            }
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        return sum;
    }

    private static @Nullable MethodHandle classData() {
        try {
            return MethodHandles.classData(MethodHandles.lookup(), "_", MethodHandle.class);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    static IntToLongFunction over(RowBenchmark<?> row, Method method) {
        try (InputStream code = requireNonNull(RowBenchmark.class.getResourceAsStream("CallLoop.class"))) {
            MethodHandle call = MethodHandles.publicLookup().unreflect(method);
            call = method.getParameterCount() == 0 ? call : MethodHandles.insertArguments(call, 1, new Refill());
            return (IntToLongFunction) MethodHandles.lookup()
                    .defineHiddenClassWithClassData(
                            code.readAllBytes(),
                            call.asType(MethodType.methodType(long.class, RowBenchmark.class)),
                            true)
                    .lookupClass()
                    .getDeclaredConstructor(RowBenchmark.class)
                    .newInstance(row);
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
