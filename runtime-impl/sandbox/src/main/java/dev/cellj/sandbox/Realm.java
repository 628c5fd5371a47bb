package dev.cellj.sandbox;

import dev.cellj.sandbox.metering.Tally;
import java.util.Map;
import java.util.stream.Stream;

/** Defines rewritten classes. Of the host it shows only {@code java.*}, the Worker API and the metering hooks. */
final class Realm extends ClassLoader {
    private final Map<String, byte[]> classes;

    Realm(Map<String, byte[]> classes) {
        super("isolate", null);
        this.classes = classes;
    }

    /** The JDK's or CellJ's class of that name. */
    static Class<?> hostClass(String name) throws ClassNotFoundException {
        if (Stream.of("java.", "dev.cellj.api.", Tally.class.getPackageName() + ".")
                .noneMatch(name::startsWith)) {
            throw new ClassNotFoundException(name);
        }
        return Class.forName(name, false, Realm.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            return hostClass(name);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }
}
