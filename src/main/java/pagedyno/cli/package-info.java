/**
 * Internal: the command line, with one class for each command. It may use everything. Its commands and flags are the
 * API.
 */
@NullMarked
package pagedyno.cli;

import org.jspecify.annotations.NullMarked;
