package io.schemadrift.examples.judge;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Lob;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.SequenceGenerator;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** Entities of the table {@code thing}, each with one attribute and its most demanding values. */
final class Things {
  enum Status {
    NEW,
    PAID,
    CANCELLED
  }

  private Things() {}

  /** An entity with the fields {@code id} and {@code val}. */
  abstract static class Sampled {
    private final List<@Nullable Object> samples;

    Sampled(@Nullable Object... samples) {
      this.samples = Arrays.asList(samples);
    }

    List<@Nullable Object> samples() {
      return samples;
    }
  }

  @MappedSuperclass
  abstract static class Thing extends Sampled {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @Nullable Long id;

    Thing(@Nullable Object... samples) {
      super(samples);
    }
  }

  @Entity(name = "thing")
  static class Text extends Thing {
    @Nullable String val;

    Text() {
      super("x".repeat(255), "x", null);
    }
  }

  @Entity(name = "thing")
  static class Code extends Thing {
    @Column(length = 3, nullable = false)
    @Nullable String val;

    Code() {
      super("abc");
    }
  }

  @Entity(name = "thing")
  static class Essay extends Thing {
    @Lob @Nullable String val;

    Essay() {
      super("x".repeat(5000));
    }
  }

  @Entity(name = "thing")
  static class Count extends Thing {
    @Nullable Integer val;

    Count() {
      super(Integer.MAX_VALUE, null);
    }
  }

  @Entity(name = "thing")
  static class Big extends Thing {
    @Nullable Long val;

    Big() {
      super(Long.MAX_VALUE);
    }
  }

  @Entity(name = "thing")
  static class Flag extends Thing {
    @Nullable Boolean val;

    Flag() {
      super(true, false);
    }
  }

  @Entity(name = "thing")
  static class Amount extends Thing {
    @Nullable BigDecimal val;

    Amount() {
      super(new BigDecimal("9".repeat(36) + ".99"));
    }
  }

  @Entity(name = "thing")
  static class Price extends Thing {
    @Column(precision = 12, scale = 2)
    @Nullable BigDecimal val;

    Price() {
      super(new BigDecimal("9999999999.99"));
    }
  }

  @Entity(name = "thing")
  static class Ratio extends Thing {
    @Nullable Double val;

    Ratio() {
      super(0.1 + 0.2);
    }
  }

  @Entity(name = "thing")
  static class Moment extends Thing {
    @Nullable Instant val;

    Moment() {
      super(Instant.parse("2024-03-31T01:30:00.123456Z"));
    }
  }

  @Entity(name = "thing")
  static class Local extends Thing {
    @Nullable LocalDateTime val;

    Local() {
      super(LocalDateTime.parse("2024-03-30T02:30:00.123456"));
    }
  }

  @Entity(name = "thing")
  static class Day extends Thing {
    @Nullable LocalDate val;

    Day() {
      super(LocalDate.parse("2024-02-29"));
    }
  }

  @Entity(name = "thing")
  static class Token extends Thing {
    @Nullable UUID val;

    Token() {
      super(UUID.randomUUID());
    }
  }

  @Entity(name = "thing")
  static class Bytes extends Thing {
    byte @Nullable [] val;

    Bytes() {
      super((Object) new byte[255]);
    }
  }

  @Entity(name = "thing")
  static class Named extends Thing {
    @Enumerated(EnumType.STRING)
    @Nullable Status val;

    Named() {
      super((Object[]) Status.values());
    }
  }

  @Entity(name = "thing")
  static class Ordinal extends Thing {
    @Nullable Status val;

    Ordinal() {
      super((Object[]) Status.values());
    }
  }

  @Entity(name = "thing")
  static class Native extends Thing {
    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.NAMED_ENUM)
    @Nullable Status val;

    Native() {
      super((Object[]) Status.values());
    }
  }

  @Entity(name = "thing")
  static class Tags extends Thing {
    String @Nullable [] val;

    Tags() {
      super((Object) new String[] {"x".repeat(255)});
    }
  }

  @Entity(name = "thing")
  static class Pooled extends Sampled {
    @Id @GeneratedValue @Nullable Long id;
    @Nullable Integer val;

    Pooled() {
      super(1, 2, 3);
    }
  }

  @Entity(name = "thing")
  static class Counted extends Sampled {
    @Id
    @GeneratedValue(generator = "ids")
    @SequenceGenerator(name = "ids", sequenceName = "thing_id_seq", allocationSize = 1)
    @Nullable Long id;

    @Nullable Integer val;

    Counted() {
      super(1, 2, 3);
    }
  }
}
