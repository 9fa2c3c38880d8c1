package pagedyno.postgres.advice.levers;

import java.util.function.ToDoubleFunction;
import pagedyno.postgres.advice.answer.Lever;

/** A lever, and what it still saves once others have been pulled. */
record Proposal(Lever lever, ToDoubleFunction<Evidence.Given> bytesAfter) {}
