/** The run of a suite, from verifying to its figures. */
@NullMarked
package pagedyno.harness.run;

import org.jspecify.annotations.NullMarked;
