// What counts as a secret, and how far it is masked.
#include "base/buffer.h"
#include "support/test.h"
#include "syntax/secrets/secrets.h"

#define SECRET "Zq81xMadeUp77Value42"

// Exactly what stands between « and » is masked.
static void assert_masked_as_marked(const char *marked, bool is_script) {
    Arena arena = {0};
    Buffer text = {0};
    Buffer expected = {0};
    bool is_hidden = false;
    for (Str rest = str(marked); rest.length;) {
        bool is_mark = str_starts_with(rest, "«") || str_starts_with(rest, "»");
        is_hidden ^= is_mark;
        if (!is_mark) {
            buffer_add_byte(&text, rest.bytes[0]);
            buffer_add_byte(&expected, (char)(is_hidden ? '*' : rest.bytes[0]));
        }
        rest = str_from(rest, is_mark ? strlen("«") : 1);
    }
    Str plain = buffer_finish(&text, &arena);
    Str masked = buffer_finish(&expected, &arena);
    // The search reads one byte in three, so each text is tried at each alignment.
    for (size_t shift = 0; shift < 3; shift++) {
        Str moved = ARENA_JOIN(&arena, (Str){"  ", shift}, plain);
        Secrets secrets = secrets_find(&arena, moved, is_script);
        assert_string_equal(secrets_mask_all(&arena, &secrets, moved).bytes + shift, masked.bytes);
        for (size_t at = 0; at < plain.length; at++)
            assert_int_equal(
                *secrets_mask(&arena, &secrets, moved, span_of(shift + at, shift + at + 1)).bytes,
                masked.bytes[at]);
    }
    arena_release(&arena);
}

static void masks_json_to_the_end_of_the_innermost_literal(void **state) {
    (void)state;
    static const char *const texts[] = {
        "{\"a\": \"Server=a;Password=«letmein;Encrypt=true»\", \"b\": \"seen\"}",
        "{\"a\": \"Pwd=«{a1!;b}}c};x=1»\", \"b\": \"seen\"}",
        "{\"a\": \"Pwd=«{letmein}»\"}",
        "{\"a\": \"Server=a; Password = «a;Zq81xMade»\"}",
        "{\"a\": \"Server=a;Proxy Password=«two words;x=1»\"}",
        "{\"a\": \"host=a password=«Zq81x Made»\", \"b\": \"seen\"}",
        "{\"a\": \"host=a\\npassword=«letmein»\\n«port=1»\"}",
        "{\"a\": \"Password=«=Zq81x»\"}",
        "{\"a\": \"Password=«@dmin123»\"}",
        "{\"a\": \"Password=«ab\\\"c'd\\\\e»\"}",
        "{\"a\": \"Password=\\\"«a;b\\\"\\\"c1»\\\";Server=a\"}",
        "{\"a\": \"https://a.example/b?sv=1\\u0026sig\\u003d«Zq81xMade%2B\\u0026se=2»\"}",
        "{\"a\": \"sftp:\\/\\/me@corp.example:«p@ss/w0rd@a.example\\/in»\"}",
        "{\"a\": \"jdbc:oracle:thin:etl/«tiger@a.example:1521/db»\"}",
        "{\"a\": \"sqlplus etl/«tiger@db»\"}",
        "{\"a\": \"x: 1\\nAuthorization: Basic «dXNlcjpwYXNz»\"}",
        "{\"a\": \"Authorization: Token «9f8a7b6c5d4e3f2a»\"}",
        "{\"dbPass\": \"«Summer2024x»\", \"bypass\": \"Summer2025x\", \"FirstPass\": \"a1b2c3d4\"}",
        "{\"Cookie\": \"«session=Zq81xMade»\", \"cookies\": \"are accepted\"}",
        "{\"url\": \"https://hooks.slack.com/«services/T0/B0/Zq81xMadeUp»\", \"b\": \"seen\"}",
        "{\"url\": \"https:\\/\\/a.example\\/IncomingWebhook\\/«9f8a7b6c5d4e\\/3f2a»\"}",
        "{\"url\": \"https://discord.com/api/webhooks/«81/Zq81xMadeUp»\"}",
        "{\"a\": \"tool --password «letmein --verbose»\"}",
        "{\"a\": [\"--password\", \"«letmein»\", \"seen\"]}",
        "{\"Authorization\": \"«Bearer Zq81xMade»\", \"b\": \"seen\"}",
        "{\"\\u0050assword\": \"«letmein»\"}",
        "{\"SqlPassword_Prod\": \"«@dmin(1»\"}",
        "{\"fs.azure.account.key.a.dfs.core.windows.net\": \"«Zq81xMade==»\"}",
        "{\"password\": {\"type\": \"SecureString\", \"value\": \"«a=b;c=d»\"}}",
        "{\"password\": {\"value\": {\"value\": \"«'letmein'»\", \"type\": \"Expression\"}}}",
        "{\"p\": {\"defaultValue\": \"«letmein»\", \"a\": {}, \"type\": \"securestring\"}}",
        "{\"p\": {\"type\": \"SecureString\", \"value\": \"Server=a;Pwd=«letmein»\"}}",
        "[{\"value\": \"«Zq81xMade»\", \"name\": \"x-api-key\"}, {\"value\": \"Zq81xSeen\"}]",
        "{\"a\": \"{\\\"client_secret\\\": \\\"«Zq81xMade»\\\", \\\"b\\\": \\\"seen\\\"}\"}",
        "{\"a\": \"@concat('Password=«it''s;x=1»', 'seen')\"}",
        "{\"a\": \"@concat('Password=', '«letmein»', ';seen')\"}",
        "{\"a\": \"@concat('C:\\\\', 'Bearer', ' ', '«Zq81xMade»')\"}",
        "{\"a\": \"@concat('Basic ', base64('«me:Zq81x»'))\"}",
        "{\"a\": \"@concat('{\\\"password\\\":\\\"', '«letmein»', '\\\"}')\"}",
        "{\"a\": \"@concat('sftp://me:', '«letmein»', '@a.example')\"}",
        "{\"a\": \"Bearer @{'«Zq81xMade»'}\"}",
        "{\"password\": \"@concat('«let»', '«mein»')\"}",
        "{\"a\": \"[format('Server=a;Password={0}', '«letmein»')]\"}",
        "{\"a\": \"[concat('source(password: ''«letmein»'', b: ''seen'')')]\"}",
        "{\"a\": \"CREATE USER a WITH PASSWORD = N'«it''s»'; SELECT 'seen'\"}",
        "{\"a\": \"-- the user's\\nCREATE ROLE a PASSWORD '«letmein»' LOGIN\"}",
        "{\"a\": \"CREATE USER a IDENTIFIED BY «Tiger123»\"}",
        "{\"a\": \"DECLARE @pwd nvarchar(50) = '«letmein»'\"}",
        "{\"a\": \"SELECT * FROM OPENROWSET('a', 'Uid=a;Pwd=«letmein;»', 'seen')\"}",
        "{\"script\": \"[\\u0027x-api-key\\u0027 -\\u003e \\u0027«Zq81xMade»\\u0027]\"}",
        "{\"scriptLines\": [\"f(pwd:\",\n \" '«letmein»', q: 'Pwd=«a1»\",\n \"«b»', r: 'seen')\"]}",
        "{\"a\": \"Password=«letmein»\n \"b\": \"seen\"",
        "{\"a\": \"Password=«let\"mein»\", \"b\": \"seen\",}",
        "{\"password\": \"«letmein»",
        "{\"a\": \"[concat('Password=',\r\n '«letmein»', ';seen')]\"\n}",
        "{\"password\": {\"value\": \"«letmein»\"\n=======\n\"value\": \"«other»\"}}",
        "{\"a\": \"@concat('Password=', if(equals(a, 'seen'), '«letmein»', '«other»'), ';seen')\"}",
        "{\"a\": \"Pwd=@{coalesce(variables('seen'), '«letmein»')};b=seen\"}",
        "{\"password\": \"[if(parameters('seen'), '«letmein»', '')]\"}",
        "{\"a\": \"@pwd = CASE WHEN 'seen' THEN N'«abc1»' ELSE ('«abc2»') END, 'seen'\"}",
        "{\"a\": \"SET @a = 'Pwd=' + /* the password */ -- b\\n '«letmein»'\"}",
        "{\"password\": /* a */ {\"value\": // b\n \"«letmein»\"}}",
        "{\"a\": {\"password\": «Zq81x,Ma\"de»}, \"b\": \"seen\"}",
        "{\"pwd\": «let me in»,\r\n \"pwd\": «123456», \"token\": «Zq81x»\", \"seen\": 1}",
        "{\"a\": {\"type\": \"SecureString\", \"value\": «letmein»}}",
        "{\"a\": \"{\\\"password\\\": «Zq81xMade», \\\"b\\\": \\\"seen\\\"}\"}",
        "{\"a\": \"ftp://u:«1234/Zq81xMa7de@host»\", \"b\": \"ftp://a.b:«12?Zq81xMa7de@host»\"}",
        "{\"a\": \"<a><password>«let<me'in»</password><b>seen</b></a>\"}",
        "{\"a\": \"<w:Password Type=\\\"a#PasswordText\\\">\\n «letmein»\\n</w:Password>\"}",
        "{\"a\": \"<ApiKey><![CDATA[«Zq81xMade»]]></ApiKey><b name='pwd'>«letmein»</b>\"}",
        "{\"a\": \"<name>db.password</name> <value>«letmein»</value>\"}",
        "{\"a\": \"@concat('<password>', '«Zq81xMade»', '</password>')\"}",
        "{'password': '«letmein»', // pwd=«abc123»\n 'b': 'seen'}",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_masked_as_marked(texts[i], false);
}

static void masks_script_to_the_end_of_the_innermost_literal(void **state) {
    (void)state;
    static const char *const texts[] = {
        "derive(a = 'Pwd=«it\\'s;x=1»', b = 'seen') ~> D",
        "derive({db password} = '«letmein»', b = 'seen') ~> D",
        "derive(password = concat('«let»', '«mein»') + '«2»', b = 'seen') ~> D",
        "derive(a = 'Bearer ' + '«Zq81xMade»' + ' seen') ~> D",
        "derive(a = \"Password=«a{$b}c»\", b = 'seen') ~> D",
        "filter(a == b && apiKey == '«Zq81xMade»' && equals(pwd, '«Tiger123»')) ~> F",
        "derive(a = @(key1 = 'x-api-key', key1Value = '«Zq81xMade»', b = 'seen')) ~> D",
        "parameters{ clientSecret as string (\"«Zq81xMade»\") }",
        "source(headers: ['x-api-key' -> ('«Zq81xMade»'), 'a' -> 'seen']) ~> A",
        "sink(preSQLs: ['CREATE USER a WITH PASSWORD = \\'«letmein»\\'; SELECT 1']) ~> K",
        "f(pwd = iif(a == 'seen', '«abc1»', iif('seen' == b, c, '«abc2»')), 'seen')",
        "'Pwd=' + case(in(['seen', 'seen'], b), concat('«abc1»', '«abc2»'), '«abc3»')",
        "derive(pwd = iif(token == '«Zq81xMade»', byName('seen'), '«letmein»')) ~> D",
        "derive(pwd = coalesce(a + 'seen', '«letmein»' ~> D\nD derive(b, 'seen') ~> E",
        "derive(a = concat('Pwd=' /* a */, // pwd=«abc123»\n '«letmein»')) ~> D",
        "derive(password /* a */ = /* b */ '«let»' /* c */ + '«mein»') ~> D",
        "/* the user's pwd=«letmein »*/ derive({customer's} = 'seen') ~> D",
        "derive(a = 'Password=«letmein) ~> D»\nD sink() ~> Seen",
        "derive(a = 'Password=«let'mein»', b = 'seen') ~> D",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_masked_as_marked(texts[i], true);
}

static void masks_passwords_on_command_lines(void **state) {
    (void)state;
    static const char *const texts[] = {
        "\"curl -s -u etl:«letmein https://a.example»\", \"seen\"",
        "\"curl.exe -H 'a; b' -su \\\"etl:«let me in\\\"»\"",
        "\"curl --user=@{variables('a')}:«letmein»\"",
        "\"curl -u «Zq81xMa7deUp77Value42: a.example»\"",
        "\"curl a.example \\\\\\n --proxy-user etl:«letmein»\"",
        "\"curl -H 'x-api-key: «Zq81xMade»' -u etl:'«letmein»' -U a:'«other»' seen\"",
        "\"cmd /c sqlcmd -S a -U sa -P «letmein -Q x»\"",
        "\"\\\"C:\\\\a b\\\\SQLCMD.EXE\\\" /U sa /P \\\"«let me in»\\\" -d seen\"",
        "\"EXEC xp_cmdshell 'bcp a out b -t\\\"|\\\" -Usa -P«letmein»', seen\"",
        "\"SET @a = 'bcp \\\"' + @b +\\n '\\\" queryout c -P «letmein»'; SELECT 'a -P seen'\"",
        "\"@concat('osql -S ', variables('seen'), ' -P ', '«letmein»', ' -d seen')\"",
        "\"mysqldump -P 3306 -p«letmein sales»\"",
        "\"sshpass -p «letmein ssh a»\"",
        "\"az login --service-principal -u a -p=«letmein»\"",
        "\"mongoimport -u a -p «letmein»\"",
        "\"$a = ConvertTo-SecureString '«letmein»' -AsPlainText\"",
        "\"ConvertTo-SecureString -AsPlainText -String «letmein -Force»\"",
        "\"sqlcmd -P $(pw) -i a\", \"bcp a in b -P @{variables('a')}\", \"curl -u a:$PW b\"",
        "\"az login --identity && mkdir -p data2024\", \"curl a\\ndocker run -u 1000:1000\"",
        "\"curl -u etl https://a.example:443\", \"mysql -p sales2024\", \"last login -p a1b2c3\"",
        "\"Invoke-Sqlcmd -Password $a\", \"sqlcmd -S a\", \"b -P seen\", \"sqlcmd -P -S a\"",
        "\"ConvertTo-SecureString $a -AsPlainText\", \"ConvertTo-SecureString -Key $a\"",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_masked_as_marked(texts[i], false);
}

static void masks_passwords_in_lists_of_arguments(void **state) {
    (void)state;
    static const char *const texts[] = {
        "[\"sqlcmd\", \"-S\", \"a\", \"-P\", \"«let me in»\", \"-d\", \"seen\"], [\"-P\", "
        "\"seen\"]",
        "[\"cmd\",\"/c\",\"C:\\\\a b\\\\BCP.EXE\",\"/P\",\"«letmein»\",\"seen\"]",
        "[\"/opt/bin/bcp\", {\"value\": \"a, b\"}, 5, /* c */ \"-P«letmein»\", \"seen\"]",
        "[\"osql\",\r\n \"-P\",\r\n \"«letmein»\"",
        "[\"curl\", \"-su\", \"etl:«letmein»\", \"--user=@{a('b')}:«other»\", \"a:seen\"]",
        "[\"curl\", \"--user\", \"«" SECRET "»:\", \"-u\", \"@concat('a:', b())\"]",
        "[\"sshpass\", \"-p\", \"«letmein»\", \"mysqldump\", \"-p«other»\"]",
        "[\"az\",\n \"login\", \"-p\", \"«letmein»\"], [\"last\", \"login\", \"-p\", \"seen\"]",
        "[\"ConvertTo-SecureString\", \"«letmein»\", \"-AsPlainText\", \"seen\"]",
        "[\"sqlcmd\", \"-P\", \"@concat('«letmein»')\", \"-P\", \"@variables('seen')\"]",
        "\"@createArray('sqlcmd', '-S', variables('seen'), '-P', '«letmein»', 'seen')\"",
        "\"@createArray('tool', '--password', '«letmein»', 'seen')\"",
        "\"[array(\\u0027az\\u0027, \\u0027login\\u0027, \\u0027-p\\u0027, "
        "\\u0027«abc1»\\u0027)]\"",
        "\"run([\\\"curl\\\", \\\"-u\\\", \\\"etl:«letmein»\\\"], \\\"-u\\\", \\\"a:seen\\\")\"",
        "{\"script\": \"f(a = array('mongosh', '-p', '«letmein»'), b = ['bcp', '-P«abc1»'])\"}",
        "[\"mysql\", \"-p\", \"sales2024\"], [\"sqlcmd\", \"-P\", \"-S\", \"a\"], [\"a\", \"-P\", "
        "\"b1\"]",
        "{\"a\": \"mysql\", \"b\": \"-prod01\"}, \"@concat('mysql', '-prod01')\"",
        "{\"script\": \"source(store: 'mysql', a: ['-prod01']) ~> A\"}",
        "\"C:\\\\bcp\\\\a -P seen\", [\"curl is a tool\", \"-u\", \"a:seen\"]",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_masked_as_marked(texts[i], false);
}

// The keys are put together here, so that no scanner takes this file for a leak.
#define TEN "Zq81xMa7de"
#define THIRTY TEN TEN TEN
#define SEVENTY THIRTY THIRTY TEN

static const char *const keys[] = {
    "a.b7Q~" THIRTY "_",
    "~Ab8Q~" THIRTY "-a.b",
    SEVENTY "ab/c+d+AStab1/cQ==",
    SEVENTY "ab/c+dACDbab1/cw==",
    SEVENTY TEN "ab/c+A==",
    THIRTY "a/b+ASbAab1/c=",
    THIRTY "a/b+AEhAab1/c=",
    THIRTY TEN "a-b_AzFuab1-cg==",
    THIRTY TEN TEN "abJQQJ99AK" TEN TEN "ab12",
    "dapi"
    "9f8a7b6c5d4e3f2a9f8a7b6c5d4e3f2a",
    "ghp_" THIRTY "abc123",
    "ghs_" THIRTY "abc123",
    "github_pat_" TEN TEN "ab_" THIRTY TEN TEN "abcdef123",
    "AKIA"
    "MADEUPMADEUPMADE",
    "eyJ" TEN ".eyJ" THIRTY "." THIRTY TEN "a-_",
};

static void masks_a_key_by_its_shape(void **state) {
    (void)state;
    static const char *const places[][2] = {
        {"", ""},
        {"{\"a\": \"", "\", \"b\": \"seen\"}"},
        {"{\"value\": \"", "\"}"},
        {"\"Use ", ". Then stop\""},
        {"\"a\\n", "\\nseen\""},
        {"\"@concat('a=", "&b=', 'seen')\""},
        {"{\"scriptLines\": [\"f(a,\", \"'", "')\"]}"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        for (size_t j = 0; j < COUNT_OF(places); j++)
            assert_masked_as_marked(
                arena_format(&arena, "%s«%s»%s", places[j][0], keys[i], places[j][1]), false);
        assert_masked_as_marked(arena_format(&arena, "f(a = '«%s»')", keys[i]), true);
        // Part of something longer, or cut short.
        assert_masked_as_marked(arena_format(&arena, "\"" TEN "%.*s" TEN "\"", 20, keys[i]), false);
        if (!str_starts_with(str(keys[i]), "eyJ"))
            assert_masked_as_marked(arena_format(&arena, "\"" TEN "%s\"", keys[i]), false);
    }
    arena_release(&arena);
    static const char *const texts[] = {
        "\"«" SEVENTY "ab\\/c\\u002Bd\\u002BAStab1\\/cQ==»\"",
        "\"«" THIRTY "a/b\\u002BASbAab1/c=»\"",
        "\"«" SEVENTY TEN "ab/c+A\\u003d\\u003d»\"",
        "\"-----BEGIN RSA PRIVATE KEY-----\\n«" SEVENTY
        "»\\n«a/b=»\\n-----END RSA PRIVATE KEY-----\"",
        "\"-----BEGIN RSA PRIVATE KEY----- «Proc-Type: 4,ENCRYPTED " SEVENTY "»\", \"seen\"",
        "\"@concat('-----BEGIN PRIVATE KEY-----', '«" SEVENTY "»', '«" TEN "»')\"",
        "\"@replace(variables('a'), '-----BEGIN PRIVATE KEY-----', 'seen')\"",
        "\"-----BEGIN CERTIFICATE-----\\n" SEVENTY "\\n-----END CERTIFICATE-----\"",
        "\"dapiCustomerOrdersByRegionAndQuarter\", \"ghs_hazard_classification_by_product_ids\"",
        "\"dapixxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\", \"eyJ" TEN ".eyJ" THIRTY ".\"",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_masked_as_marked(texts[i], false);
}

static void masks_a_token_as_the_user_of_a_url(void **state) {
    (void)state;
    static const char *const texts[] = {
        "\"git clone https://«" SECRET "@a.example/b.git»\", \"seen\"",
        "\"https:\\/\\/«" SECRET ":@a.example»\"",
        "\"git+https://«" SECRET ":x-oauth-basic@a.example»\"",
        "\"https://contoso@dev.azure.com/a\", \"https://a7f3k9x2b@{item()}.example\"",
        "\"abfss://a7f3k9x2b@a.example\", \"sftp://a7f3k9x2b@a.example\"",
        "\"https://a7f3k9x2b@a.dfs.core.windows.net\", \"https://a7f3k9x2b.example:443/a@b\"",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_masked_as_marked(texts[i], false);
}

static void masks_a_password_that_starts_like_a_port(void **state) {
    (void)state;
    static const char *const texts[] = {
        "\"ftp://etl:«1234/word@host»\", \"SFTP://jo.doe:«1234?word@host»\"",
        "\"postgresql://etl:«12/two/words@db/sales»\", \"https://etl:«123456/word@host»\"",
        "\"https://host:8080/path@x\", \"sftp://nas:22/inbox@2024\", \"hdfs://nn:9820/data@v1\"",
        "\"mysql://db:3307/sales?user=me@db\", \"ftp://a.example:1234/in/jo@a.example\"",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_masked_as_marked(texts[i], false);
}

static void masks_what_is_joined_on(void **state) {
    (void)state;
    static const char *const scripts[] = {
        "a = 'password=' + '«abc»' + '«def»' + '«!»' + ';Server=' + 'seen'",
        "a = concat('Pwd=«abc»', /* a */ trim('«def»'), '«g;Server=»', 'seen'), b = 'seen'",
        "a = concat('Pwd=', '«abc»') + '«def»', b = iif(c, 'Pwd=«abc»', 'seen')",
        "a = 'Pwd=«abc;»' + 'seen', b = 'Pwd=«abc»' || 'seen' == c, d = length('Pwd=«a1»') + 'e'",
        "a = 'Pwd=' + '' + '«abc»' + iif(b, '«abc1»', '«abc2»') + '«d»'",
        "a = 'Pwd=' + iif(b, '«abc1»', c) + '«def»' + '&se=' + 'seen'",
        "apiKey = '«Zq81xMade»' + '«abc»' + '«;d»', b = 'seen'",
        "a = 'ftp://u:' + '«abc»' + '«def»' + '@seen', b = 'Pwd=' + '«abc»' + '«@1»'",
    };
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        assert_masked_as_marked(scripts[i], true);
    assert_masked_as_marked("\"SET pwd = '«abc»' || '«def»', b = 'seen'\"", false);
    assert_masked_as_marked("\"VALUES (1), ('Pwd=«abc»', 'seen')\"", false);
    assert_masked_as_marked("\"@concat('Bearer «Zq81xMade»', '«abc»')\"", false);
}

static void leaves_names_code_and_placeholders(void **state) {
    (void)state;
    static const char *const texts[] = {
        "{\"script\": \"source(output(password as string)) ~> A A derive(token = upper(key), "
        "pwd=name) ~> D\"}",
        "{\"script\": \"sink(keys: ['password', 'email'], a: iif(b, 'Basic ', 'Premium')) ~> K\"}",
        "{\"a\": \"SELECT 1 FROM a JOIN b ON a.AccountKey=b.AccountKey AND a.pwd=b.pwd2 WHERE "
        "password = @p\"}",
        "{\"a\": \"UPDATE a SET Password = s.Column_12, token = NULL, pwd = HASHBYTES('MD5', b)\"}",
        "{\"a\": \"Server=a;Password=@{linkedService().pw};Encrypt=true\", \"b\": "
        "\"Password=;Server=a\"}",
        "{\"a\": \"Password=<yours>;\", \"b\": \"Pwd=$(pw);\", \"c\": \"Pwd=#{Pw}#\", \"d\": "
        "\"Password=***\"}",
        "{\"a\": \"@concat('a&client_secret=', pipeline().parameters.CLIENT_SECRET, "
        "'&b=Zq81x%2F7Made')\"}",
        "{\"a\": \"@concat('Password=', ';Server=a')\", \"b\": \"Bearer @{activity('Get "
        "1').output.token}\"}",
        "{\"password\": \"@variables('pw1')\", \"pwd\": {\"value\": \"[parameters('a_1')]\"}}",
        "{\"password\": {\"type\": \"AzureKeyVaultSecret\", \"secretName\": \"pw-1\"}, \"b\": "
        "{\"value\": \"seen\"}}",
        "{\"a\": \"https://a.example:443/b?c=me@a.example\", \"b\": \"abfss://in@a.example/b\"}",
        "{\"authenticationType\": \"Basic\", \"a\": \"Basic authentication with a Bearer token\"}",
        "{\"name\": \"Token\", \"type\": \"Zq81x7Seen2a\", \"description\": \"Set the password: "
        "ask the team\"}",
        "{\"script\": \"derive(has_password = iif(a == 'seen', 'Yes', 'No'), AccountKey = "
        "coalesce(a, 'Not available'), b = 'Pwd=' + iif(c, d, ';Server=a')) ~> D\"}",
        "{\"password\": null, \"token\": false, \"resetPassword\": 0, \"pwd\": [], \"maxToken\": "
        "4000}",
        "{\"a\": \"post({'password': db_password, 'token': secrets.get('a1', 'b2')})\"}",
        "{\"a\": \"jdbc:sqlserver://db:1433;user=a7f3k9x2@db\", \"b\": "
        "\"http://web:8080/users/jo.doe@a.example\"}",
        "{\"a\": \"https://a.example:443/a7f3k9x2/me@b\", \"b\": "
        "\"http://web:80/a7f3k9x2/@{item()}\"}",
        "{\"a\": \"Use <password> and <b>seen</b>\", \"b\": "
        "\"<Token><a>seen</a></Token><pwd/>seen</pwd>\"}",
        "{\"a\": \"<password>@{variables('a')}</password><a href='/password'>Reset it</a>\"}",
        "{\"PasswordHash\": \"Zq81xSeen\", \"nextPageToken\": \"Zq81xSeen\", \"primaryKey\": "
        "\"Zq81xSeen\"}",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_masked_as_marked(texts[i], false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_json_to_the_end_of_the_innermost_literal),
        cmocka_unit_test(masks_script_to_the_end_of_the_innermost_literal),
        cmocka_unit_test(masks_passwords_on_command_lines),
        cmocka_unit_test(masks_passwords_in_lists_of_arguments),
        cmocka_unit_test(masks_a_key_by_its_shape),
        cmocka_unit_test(masks_a_token_as_the_user_of_a_url),
        cmocka_unit_test(masks_a_password_that_starts_like_a_port),
        cmocka_unit_test(masks_what_is_joined_on),
        cmocka_unit_test(leaves_names_code_and_placeholders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
