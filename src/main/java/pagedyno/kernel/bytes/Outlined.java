package pagedyno.kernel.bytes;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;

/**
 * A loop over a scratch array that the JIT cannot inline, because the handle that calls it is no constant. Inlined into
 * a large caller, vector code can run out of C2's budget, and then allocates and is ten times slower.
 */
public final class Outlined {
    private final MethodHandle loop;

    /** Takes a static method of the lookup's class, from an array and one to four {@code int}s to an {@code int}. */
    public Outlined(MethodHandles.Lookup owner, String name, int numbers) {
        try {
            loop = owner.findStatic(owner.lookupClass(), name, type(numbers));
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Takes such a method of an object of that class. */
    public Outlined(MethodHandles.Lookup owner, Object receiver, String name, int numbers) {
        try {
            loop = owner.findVirtual(owner.lookupClass(), name, type(numbers)).bindTo(receiver);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static MethodType type(int numbers) {
        return MethodType.methodType(int.class, Collections.nCopies(numbers, int.class))
                .insertParameterTypes(0, byte[].class);
    }

    public int run(byte[] bytes, int a) {
        try {
            return (int) loop.invokeExact(bytes, a);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    public int run(byte[] bytes, int a, int b) {
        try {
            return (int) loop.invokeExact(bytes, a, b);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    public int run(byte[] bytes, int a, int b, int c) {
        try {
            return (int) loop.invokeExact(bytes, a, b, c);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    public int run(byte[] bytes, int a, int b, int c, int d) {
        try {
            return (int) loop.invokeExact(bytes, a, b, c, d);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
    }
}
