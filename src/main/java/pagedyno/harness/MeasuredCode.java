package pagedyno.harness;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;

/** Where an implementation's classes and C come from: this build as it is loaded, or a row's own class loader. */
public record MeasuredCode(ClassLoader loader) {
    public static final MeasuredCode AS_LOADED = new MeasuredCode(MeasuredCode.class.getClassLoader());

    /** Makes an instance of this code's copy of a class, with its public constructor that takes these arguments. */
    public <T> T make(Class<T> contract, Class<?> type, Object... arguments) {
        try {
            for (Constructor<?> constructor : loader.loadClass(type.getName()).getConstructors()) {
                if (fits(constructor.getParameterTypes(), arguments)) {
                    return contract.cast(constructor.newInstance(arguments));
                }
            }
            throw new NoSuchMethodError(type.getName() + " has no such constructor");
        } catch (ClassNotFoundException e) {
            throw new NoClassDefFoundError("there is no class " + type.getName());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean fits(Class<?>[] parameters, Object[] arguments) {
        boolean fits = parameters.length == arguments.length;
        for (int i = 0; fits && i < arguments.length; i++) {
            fits = MethodType.methodType(parameters[i]).wrap().returnType().isInstance(arguments[i]);
        }
        return fits;
    }
}
