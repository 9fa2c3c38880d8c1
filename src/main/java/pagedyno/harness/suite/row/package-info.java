/** The base of the benchmark classes, and how JMH's generated code calls one row. */
@NullMarked
package pagedyno.harness.suite.row;

import org.jspecify.annotations.NullMarked;
