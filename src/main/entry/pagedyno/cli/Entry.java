package pagedyno.cli;

/** The jar's main class. It is compiled for Java 8, so that an old JVM can say what it needs. */
public final class Entry {
    private static final int LEAST_JAVA = 25;

    private Entry() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        String version = System.getProperty("java.specification.version");
        if (Double.parseDouble(version) < LEAST_JAVA) {
            System.err.println("pagedyno: needs Java " + LEAST_JAVA + ", and this is " + version
                    + "; ./run.sh installs one, and ./run.sh bundle packs one");
            System.exit(1);
        }
        Class.forName("pagedyno.cli.Launcher").getMethod("main", String[].class).invoke(null, (Object) arguments);
    }
}
