package dev.cellj.cron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    /** A Friday. */
    private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            * * * * *              | 2027-01-01T00:01 2027-01-01T00:02
            */25 1 * * *           | 2027-01-01T01:00 2027-01-01T01:25 2027-01-01T01:50 2027-01-02T01:00
            50/7 3-9/6 * * *       | 2027-01-01T03:50 2027-01-01T03:57 2027-01-01T09:50
            05,*/40 2 * * *        | 2027-01-01T02:00 2027-01-01T02:05 2027-01-01T02:40
            0 0 * * 1              | 2027-01-03T00:00 2027-01-10T00:00
            0 0 * * 7              | 2027-01-02T00:00 2027-01-09T00:00
            0 0 * Jul wed-THU      | 2027-07-01T00:00 2027-07-07T00:00 2027-07-08T00:00
            0 0 L * *              | 2027-01-31T00:00 2027-02-28T00:00
            0 0 L-30 * *           | 2027-03-01T00:00 2027-05-01T00:00
            0 0 1W 5,8 *           | 2027-05-03T00:00 2027-08-02T00:00
            0 0 16w * *            | 2027-01-15T00:00 2027-02-16T00:00
            0 0 31W * *            | 2027-01-29T00:00 2027-03-31T00:00 2027-05-31T00:00
            0 0 LW * *             | 2027-01-29T00:00 2027-02-26T00:00 2027-03-31T00:00
            0 0 L-7W * *           | 2027-01-25T00:00 2027-02-22T00:00 2027-03-24T00:00
            0 0 * * 6L             | 2027-01-29T00:00 2027-02-26T00:00
            0 0 * * mon#5          | 2027-03-29T00:00 2027-05-31T00:00
            0 0 5 * MON            | 2027-01-04T00:00 2027-01-05T00:00 2027-01-11T00:00
            0 0 */2 * MON          | 2027-01-03T00:00 2027-01-04T00:00 2027-01-05T00:00
            0 0 30 2 MON           | 2027-02-01T00:00 2027-02-08T00:00
            0 0 29 2 *             | 2028-02-29T00:00 2032-02-29T00:00
            0 0 * 2 TUE#5          | 2028-02-29T00:00 2056-02-29T00:00 2084-02-29T00:00 2124-02-29T00:00
            ' 0\t0  2 1 * '        | 2027-01-02T00:00 2028-01-02T00:00
            """)
    void firesAtTheseTimes(String text, String times) {
        Expression expression = Expression.parse(text);
        List<Instant> expected = Stream.of(times.split(" "))
                .map(time -> Instant.parse(time + ":00Z"))
                .toList();

        assertThat(Stream.iterate(START, expression::nextAfter).skip(1).limit(expected.size()))
                .isEqualTo(expected);
        assertThat(expression.text()).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            * * * *               | needs 5 fields (minute, hour, day of month, month, weekday), and has 4
            0 * * * * *           | and has 6
            " "                   | and has 0
            @daily                | and has 1
            60 * * * *            | minute field, '60' is not a number from 0 to 59
            99999999999 * * * *   | minute field, '99999999999' is not a number
            * 24 * * *            | hour field, '24' is not a number from 0 to 23
            * * 0 * *             | day of month field, '0' is not a number from 1 to 31
            * * * 13 *            | month field, '13' is not from 1 (JAN) to 12 (DEC)
            * * * * 0             | weekday field, '0' is not from 1 (SUN) to 7 (SAT)
            * * * * MONDAY        | weekday field, 'MONDAY' is not from
            * * ? * 2             | day of month field, '?' is not supported
            * * 1 * ?             | weekday field, '?' is not supported
            */60 * * * *          | minute field, a step must be from 1 to 59, not '60'
            * */24 * * *          | hour field, a step must be from 1 to 23
            * * * * */7           | weekday field, a step must be from 1 to 6
            */0 * * * *           | a step must be from 1 to 59, not '0'
            * * * * SAT-SUN       | weekday field, the range 'SAT-SUN' descends
            1,* * * * *           | minute field, '*' cannot be part of a list
            1, * * * *            | minute field, '' is no value, range or step
            -1 * * * *            | '-1' is no value, range or step
            * * 1,L * *           | day of month field, L and W must be the whole field
            * * L-31 * *          | the number after 'L-' must be from 1 to 30
            * * 32W * *           | '32' is not a number from 1 to 31
            * * * * L             | weekday field, L and # must follow one weekday
            * * * * 2#1,3#1       | weekday field, L and # must follow one weekday
            * * * * 2#6           | the number after '#' must be from 1 to 5
            * * * * \u017Fun      | the character U+017F
            *\u00A0* * * *        | the character U+00A0
            0 0 30 2 *            | day of month field, '30' is in none of its months, so it would never fire
            0 0 31W 4,6 *         | would never fire
            0 0 L-29 FEB *        | would never fire
            """)
    void aBadExpressionIsRefusedWithItsFieldAndCause(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Expression.parse(text))
                .withMessageContaining(cause);
    }

    @Test
    void itsLengthIsLimited() {
        String longest = "%-256s".formatted("* * * * *");

        assertThat(Expression.parse(longest).nextAfter(START)).isEqualTo(START.plusSeconds(60));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Expression.parse(longest + " "))
                .withMessageContaining("longer than 256");
    }

    @Test
    void agreesWithASearchOfEveryMinute() {
        for (int seed = 0; seed < 1_000; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            RandomCron oracle = new RandomCron(random);
            Expression expression = Expression.parse(oracle.text());
            Instant time =
                    START.plusMillis(random.nextLong(Duration.ofDays(36_500).toMillis()));
            for (int i = 0; i < 3; i++) {
                String what = "seed %d, '%s' at %s".formatted(seed, oracle.text(), time);
                Instant minute = time.truncatedTo(ChronoUnit.MINUTES);
                assertThat(expression.latestBy(time)).as(what).isEqualTo(oracle.search(minute, -1));
                time = expression.nextAfter(time);
                assertThat(time).as(what).isEqualTo(oracle.search(minute.plusSeconds(60), 1));
            }
        }
    }
}
