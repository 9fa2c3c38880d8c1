package pagedyno.harness.report;

import java.util.List;

/**
 * What must come before all tables.
 *
 * @param code lines that are shown as they are, and never wrapped
 */
public record Lead(List<String> warnings, List<String> paragraphs, List<String> code) {
    static final Lead NONE = new Lead(List.of(), List.of(), List.of());
}
