/** Internal: the command line, one class a command. Its commands and flags are the API. */
@NullMarked
package pagedyno.cli;

import org.jspecify.annotations.NullMarked;
