package dev.cellj.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.TypeOf;
import dev.cellj.fixtures.Disposable;
import dev.cellj.spi.json.JsonCodec;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import jakarta.json.bind.annotation.JsonbCreator;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbNillable;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbPropertyOrder;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import java.lang.reflect.Type;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

public class JakartaJsonTest {
    private final Values values = new Values();
    private final JsonCodec json = values.json();

    @JsonbPropertyOrder({"name", "born", "note"})
    public record Person(
            @JsonbProperty("full_name") String name,
            @JsonbDateFormat("dd.MM.yyyy") LocalDate born,
            @JsonbNillable String note) {}

    record Team(List<Person> people) {}

    public record Box<T>(@JsonbProperty("in") T content) {}

    public static final class Account {
        public final String id;

        @JsonbTransient
        public String password = "unset";

        @JsonbCreator
        public Account(@JsonbProperty("id") String id) {
            this.id = id;
        }
    }

    public sealed interface Event {}

    public record Joined(@JsonbProperty("user_id") int user) implements Event {}

    @JsonbTypeInfo(key = "kind", value = @JsonbSubtype(alias = "dog", type = Dog.class))
    public sealed interface Pet {}

    public record Dog(int legs) implements Pet {}

    record Hidden(@JsonbTransient String secret) {}

    record Envelope(JsonObject data, JsonValue extra) {}

    @Test
    void annotationsHoldBothWaysInsidePlainValues() {
        assertRoundTrip(
                new Team(List.of(new Person("Åsa", LocalDate.of(2001, 2, 3), null))),
                Team.class,
                "{'people':[{'full_name':'Åsa','born':'03.02.2001','note':null}]}");
    }

    @Test
    void typeArgumentsReachJsonB() {
        assertRoundTrip(new Box<>(List.of(1L)), new TypeOf<Box<List<Long>>>() {}.type(), "{'in':[1]}");
    }

    @Test
    void aTransientPropertyIsNeitherWrittenNorRead() {
        Account account = (Account) read("{'id':'a','password':'chosen'}", Account.class);
        assertThat(account.password).isEqualTo("unset");
        assertThat(write(account)).isEqualTo("{'id':'a'}");
    }

    @Test
    void aSealedMemberKeepsItsTagUnlessJsonBGivesOne() {
        assertRoundTrip(new Joined(1), Event.class, "{'type':'Joined','user_id':1}");
        assertRoundTrip(new Dog(4), Pet.class, "{'kind':'dog','legs':4}");
    }

    @Test
    void aClassThatJsonBCannotReachIsRefused() {
        assertThatThrownBy(() -> write(new Hidden("x"))).hasMessageContaining("Make it public");
    }

    @Test
    void whatDoesNotFitIsABadRequestThatSaysWhere() {
        Map.of(Team.class, "{'people':[{'born':'soon'}]}", JsonArray.class, "{}", JsonValue.class, "1e99999999999")
                .forEach((type, text) -> assertThatThrownBy(() -> read(text, type))
                        .hasMessageContaining("line 1")
                        .isInstanceOfSatisfying(
                                CellJException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.BAD_REQUEST)));
    }

    @Test
    void jsonPValuesGoBothWays() {
        String text = "{'data':{'b':[1,2.50,true,false,null],'a':'x'},'extra':null}";
        Envelope envelope = (Envelope) read(text, Envelope.class);
        assertThat(envelope.data().getString("a")).isEqualTo("x");
        assertThat(envelope.extra()).isEqualTo(JsonValue.NULL);
        assertThat(write(envelope)).isEqualTo(text);
    }

    @Test
    void theStoredFormTakesNoNoticeOfAnnotations() {
        assertThat(values.decode(values.encode(new Box<>("x")), Map.class)).isEqualTo(Map.of("content", "x"));
    }

    @Test
    void jsonBKeepsNoClassLoaderAlive() throws Exception {
        Disposable.assertCollectedAfter(
                Renamed.class,
                type -> assertThat(write(read("{'other':'x'}", type))).isEqualTo("{'other':'x'}"));
    }

    private void assertRoundTrip(Object value, Type type, String text) {
        assertThat(write(value)).isEqualTo(text);
        assertThat(read(text, type)).isEqualTo(value);
    }

    private String write(Object value) {
        return new String(json.write(value), UTF_8).replace('"', '\'');
    }

    private Object read(String text, Type type) {
        return json.read(text.replace('\'', '"').getBytes(UTF_8), type);
    }
}
