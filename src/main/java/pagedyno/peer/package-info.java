/**
 * Internal: native and third-party code behind the interfaces of the measured loops. It may use those loops, {@code
 * harness.result} and {@code harness.host}.
 */
@NullMarked
package pagedyno.peer;

import org.jspecify.annotations.NullMarked;
