package pagedyno.harness.result;

/** A source line, with its share of a row's samples. */
public record HotLine(String file, int line, double percent) {}
