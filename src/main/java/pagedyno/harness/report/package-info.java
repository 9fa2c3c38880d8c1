/** Internal: results as tables, CSV, Markdown, HTML and SVG. It knows no suite. */
@NullMarked
package pagedyno.harness.report;

import org.jspecify.annotations.NullMarked;
