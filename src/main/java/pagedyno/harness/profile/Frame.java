package pagedyno.harness.profile;

import java.io.Serializable;

/**
 * One frame of a sample.
 *
 * @param method {@code pagedyno/codec/lz4/Lz4Encoder.write}, or a native function
 * @param file its source file, below a source root or absolute; empty where unknown
 * @param line is 0 where unknown
 */
public record Frame(String method, Kind kind, String file, int line) implements Serializable {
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
        return method.matches("(java|jdk|sun)/.*|pagedyno/.*/LittleEndian\\..*") || file.startsWith("/usr/");
    }

    /** A few inlined instructions that read or write memory. A flame graph counts them for their caller. */
    boolean isAccessor() {
        return kind == Kind.INLINED && isHelper();
    }

    String shortMethod() {
        return method.substring(method.lastIndexOf('/') + 1);
    }

    String place() {
        return line == 0 ? shortMethod() : file.substring(file.lastIndexOf('/') + 1) + ":" + line;
    }
}
