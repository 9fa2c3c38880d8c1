/** Internal: flame graphs, hot lines and machine code. */
@NullMarked
package pagedyno.harness.profile;

import org.jspecify.annotations.NullMarked;
