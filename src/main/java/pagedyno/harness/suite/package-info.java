/** What a suite declares: its implementations, parameters and rows. */
@NullMarked
package pagedyno.harness.suite;

import org.jspecify.annotations.NullMarked;
