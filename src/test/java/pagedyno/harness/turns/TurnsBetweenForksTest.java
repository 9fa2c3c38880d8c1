package pagedyno.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TurnsBetweenForksTest {
    private final List<String> events = new ArrayList<>();
    private final TurnsBetweenForks<Fake> turns = new TurnsBetweenForks<>();

    private final class Fake implements TurnsBetweenForks.Taker {
        private final String name;
        private int left;

        Fake(String name, int wanted) {
            this.name = name;
            left = wanted;
        }

        @Override
        public boolean isThrough() {
            return left == 0;
        }

        @Override
        public void begin() {
            events.add("(" + name);
        }

        @Override
        public void finish() {
            left--;
            events.add(name + ")");
        }

        @Override
        public void close() {
            events.add(name);
            throw new IllegalStateException(name);
        }
    }

    @Test
    void turnsNeverOverlapAndEitherForkMayComeFirst() {
        turns.forks.addAll(List.of(new Fake("a", 60), new Fake("b", 62)));
        turns.alternate(() -> events.add(";"));
        assertThat(String.join("", events))
                .matches("(\\(aa\\)\\(bb\\);|\\(bb\\)\\(aa\\);){60}(\\(bb\\);){2}")
                .contains("(aa)(bb)", "(bb)(aa)");
    }

    @Test
    void sideBySideAllBeginBeforeAnyFinishes() {
        turns.together(List.of(new Fake("a", 3), new Fake("b", 3)));
        assertThat(String.join("", events)).matches("(\\([ab]\\([ab][ab]\\)[ab]\\)){3}");
    }

    @Test
    void eachIsClosedThoughAnotherThrows() {
        turns.forks.addAll(List.of(new Fake("a", 0), new Fake("b", 0)));
        assertThatThrownBy(turns::close).hasMessage("a");
        assertThat(events).containsExactly("a", "b");
    }
}
