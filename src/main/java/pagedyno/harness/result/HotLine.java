package pagedyno.harness.result;

import java.util.List;

/** A source line, with its share of a row's samples. For code without source lines, the file is the function's name, and the line is 0. {@code callers} are the lines through which it was mostly inlined. */
public record HotLine(
        String file, int line, double percent, @IfAny List<String> callers) {
    public String place() {
        return line == 0 ? file : file + ":" + line;
    }
}
