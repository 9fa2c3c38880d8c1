package pagedyno.kernel.bytes;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * A loop over a scratch array that the JIT cannot inline, because the handle that calls it is no constant. Inlined into
 * a large caller, vector code can run out of C2's budget, and then allocates and is ten times slower.
 */
public final class Outlined {
    private static final MethodType TYPE =
            MethodType.methodType(int.class, byte[].class, int.class, int.class, int.class, int.class);

    private final MethodHandle loop;

    /** Takes a static method of the lookup's class, from an array and four {@code int}s to an {@code int}. */
    public Outlined(MethodHandles.Lookup owner, String name) {
        try {
            loop = owner.findStatic(owner.lookupClass(), name, TYPE);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Takes such a method of an object. */
    public Outlined(MethodHandles.Lookup owner, Class<?> type, Object receiver, String name) {
        try {
            loop = owner.findVirtual(type, name, TYPE).bindTo(receiver);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public int run(byte[] bytes, int a, int b, int c, int d) {
        try {
            return (int) loop.invokeExact(bytes, a, b, c, d);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
