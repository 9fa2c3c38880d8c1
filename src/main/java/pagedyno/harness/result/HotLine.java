package pagedyno.harness.result;

/** A source line, with its share of a row's samples. For code without source lines, the file is the function's name, and the line is 0. */
public record HotLine(String file, int line, double percent) {
    public String place() {
        return line == 0 ? file : file + ":" + line;
    }
}
