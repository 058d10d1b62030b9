/* SPDX-License-Identifier: MIT */
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.crypto.AsymmetricCipherKeyPairGenerator;
import org.bouncycastle.crypto.EncapsulatedSecretExtractor;
import org.bouncycastle.crypto.EncapsulatedSecretGenerator;
import org.bouncycastle.crypto.KeyGenerationParameters;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.util.encoders.Hex;

/**
 * Bouncy Castle's KEMs. Answers each line "STEM SET OPERATION INPUT..." with its outputs, in hex.
 * The classes of a scheme have names that begin with its stem, such as ntru.NTRU.
 */
class Peer {
    private final String stem;
    private final Object set;

    public static void main(String[] arguments) throws Exception {
        var requests = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = requests.readLine()) != null; ) {
            String[] words = line.split(" ");
            var inputs = Arrays.stream(words).skip(3).map(Hex::decode).toArray(byte[][]::new);
            var outputs = Arrays.stream(new Peer(words[0], words[1]).call(words[2], inputs));
            System.out.println(outputs.map(Hex::toHexString).collect(Collectors.joining(" ")));
        }
    }

    Peer(String stem, String set) throws Exception {
        this.stem = "org.bouncycastle.pqc.crypto." + stem;
        this.set = Class.forName(this.stem + "Parameters").getField(set).get(null);
    }

    byte[][] call(String operation, byte[][] inputs) throws Exception {
        switch (operation) {
            case "keypair":
                return keypair(seeded(inputs[0]));
            case "enc":
                return enc(inputs[0], seeded(inputs[1]));
            case "dec":
                return dec(inputs[0], Arrays.copyOfRange(inputs, 1, inputs.length));
            default:
                throw new IllegalArgumentException(operation);
        }
    }

    byte[][] keypair(SecureRandom random) throws Exception {
        var generator = (AsymmetricCipherKeyPairGenerator) make("KeyPairGenerator");
        generator.init((KeyGenerationParameters) make("KeyGenerationParameters", random, set));
        var pair = generator.generateKeyPair();
        return new byte[][] {encoded(pair.getPublic()), encoded(pair.getPrivate())};
    }

    byte[][] enc(byte[] pk, SecureRandom random) throws Exception {
        var key = (AsymmetricKeyParameter) make("PublicKeyParameters", set, pk);
        var generator = (EncapsulatedSecretGenerator) make("KEMGenerator", random);
        var result = generator.generateEncapsulated(key);
        return new byte[][] {result.getEncapsulation(), result.getSecret()};
    }

    /** The secret key comes in as many parts as its constructor takes. */
    byte[][] dec(byte[] ct, byte[][] sk) throws Exception {
        var arguments = Stream.concat(Stream.of(set), Arrays.stream(sk)).toArray();
        var key = make("PrivateKeyParameters", arguments);
        var extractor = (EncapsulatedSecretExtractor) make("KEMExtractor", key);
        return new byte[][] {extractor.extractSecret(ct)};
    }

    /** Some constructors declare a superclass of what they need, so exact types would miss them. */
    Object make(String suffix, Object... arguments) throws Exception {
        for (var constructor : Class.forName(stem + suffix).getConstructors()) {
            var types = constructor.getParameterTypes();
            var places = IntStream.range(0, types.length);
            if (types.length == arguments.length
                    && places.allMatch(i -> types[i].isInstance(arguments[i]))) {
                return constructor.newInstance(arguments);
            }
        }
        throw new NoSuchMethodException(stem + suffix);
    }

    static byte[] encoded(Object key) throws Exception {
        return (byte[]) key.getClass().getMethod("getEncoded").invoke(key);
    }

    /** Seeded before its first use, this generator repeats itself, and so does a failure. */
    static SecureRandom seeded(byte[] seed) throws Exception {
        var random = SecureRandom.getInstance("SHA1PRNG");
        random.setSeed(seed);
        return random;
    }
}
