package dev.cellj.values;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.values.Samples.Circle;
import dev.cellj.values.Samples.Figure;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParcelTest {
    private final Values values = new Values();

    @Test
    void anImmutableValueIsSharedRatherThanCopied() {
        Long number = 1L << 40;
        String text = "x".repeat(1000);
        assertThat(values.pack(number).open(long.class)).isSameAs(number);
        assertThat(values.pack(text).open(Object.class)).isSameAs(text);
    }

    @Test
    void neitherSenderNorReceiverCanChangeAParcel() {
        byte[] bytes = {1};
        Parcel parcel = values.pack(bytes);
        bytes[0] = 2;
        ((byte[]) parcel.open(byte[].class))[0] = 3;
        assertThat(parcel.open(byte[].class)).isEqualTo(new byte[] {1});
    }

    @Test
    void aValueCrossesClassLoadersAndKeepsNeitherAlive() throws Exception {
        List<Parcel> sentBack = new ArrayList<>();
        WeakReference<ClassLoader> loader = visitAnotherLoader(values.pack(List.of(new Circle(2))), sentBack);
        for (int i = 0; i < 10 && !loader.refersTo(null); i++) {
            System.gc();
        }
        assertThat(loader.get()).isNull();
        assertThat(sentBack.getFirst().open(Figure[].class)).isEqualTo(new Figure[] {new Circle(2)});
    }

    private WeakReference<ClassLoader> visitAnotherLoader(Parcel parcel, List<Parcel> sentBack)
            throws IOException, ClassNotFoundException {
        URL classes = Figure.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
            Object[] received = (Object[])
                    parcel.open(loader.loadClass(Figure.class.getName()).arrayType());
            assertThat(received[0].getClass().getClassLoader()).isSameAs(loader);
            sentBack.add(values.pack(received));
            return new WeakReference<>(loader);
        }
    }
}
