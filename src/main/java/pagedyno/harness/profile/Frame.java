package pagedyno.harness.profile;

import java.io.Serializable;

/**
 * One frame of a sample.
 *
 * @param method {@code com/acme/Encoder.write}, or a native function
 * @param file its source file, below a source root or absolute; empty where unknown
 * @param line is 0 where unknown
 * @param isOfAccessors whether its class only reads and writes words
 */
public record Frame(String method, Kind kind, String file, int line, boolean isOfAccessors) implements Serializable {
    Frame(String method, Kind kind, String file, int line) {
        this(method, kind, file, line, false);
    }
    /** With the marks by which a flame graph colours them. */
    public enum Kind {
        INTERPRETED("_[0]"),
        COMPILED("_[j]"),
        INLINED("_[i]"),
        NATIVE("");

        final String mark;

        Kind(String mark) {
            this.mark = mark;
        }
    }

    /** The JDK's helpers and our word accessors count for the line that calls them. */
    boolean isHelper() {
        return isOfAccessors || method.matches("(java|jdk|sun|org/openjdk/jmh/infra)/.*") || file.startsWith("/usr/");
    }

    /** A few inlined instructions that read or write memory. A flame graph counts them for their caller. */
    boolean isAccessor() {
        return isInlined() && isHelper();
    }

    boolean isInlined() {
        return kind == Kind.INLINED;
    }

    String shortMethod() {
        return method.substring(method.lastIndexOf('/') + 1);
    }

    String place() {
        return line == 0 ? shortMethod() : file.substring(file.lastIndexOf('/') + 1) + ":" + line;
    }
}
