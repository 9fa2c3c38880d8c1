/** Internal: results as tables, sentences, CSV, HTML and SVG. */
@NullMarked
package pagedyno.report;

import org.jspecify.annotations.NullMarked;
